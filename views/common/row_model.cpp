#include "views/common/row_model.h"

namespace heddle {

QVariant Cell::data(int role) const {
    switch (role) {
    case Qt::DisplayRole: return text;
    case Qt::ToolTipRole: return asRichText(toolTip);
    case Qt::DecorationRole: return icon.isNull() ? QVariant() : icon;
    case Qt::ForegroundRole: return tone == Tone::Neutral ? QVariant() : colorOf(tone);
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (alignRight ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    case Qt::FontRole: {
        QFont font;
        font.setBold(bold);
        font.setStrikeOut(struckOut);
        return font;
    }
    default: return {};
    }
}

} // namespace heddle
