#pragma once

#include "views/common/look.h"
#include "views/common/text.h"

#include <QAbstractTableModel>

namespace heddle {

/// How one field of a row looks.
struct Cell {
    QString text;
    QString toolTip; ///< Plain text.
    QIcon icon;
    Tone tone = Tone::Neutral;
    bool bold = false;
    bool struckOut = false;
    bool alignRight = false;

    QVariant data(int role) const;
};

/// A table with a row for each value of a list.
template <class Row>
class RowModel : public QAbstractTableModel {
public:
    void setRows(std::vector<Row> rows) {
        // Without a reset, views keep their place and their selection.
        const bool sameShape = !rows.empty() && rows.size() == m_rows.size();
        if (!sameShape) beginResetModel();
        m_rows = std::move(rows);
        if (sameShape)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        else
            endResetModel();
    }

    const Row& rowAt(const QModelIndex& index) const { return m_rows.at(index.row()); }

    int rowCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
    }

    int columnCount(const QModelIndex& parent = {}) const override {
        return parent.isValid() ? 0 : static_cast<int>(m_headers.size());
    }

    QVariant data(const QModelIndex& index, int role) const override {
        return index.isValid() ? cell(rowAt(index), index.column()).data(role) : QVariant();
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
        return m_headers.value(section);
    }

protected:
    explicit RowModel(QStringList headers) : m_headers(std::move(headers)) {}
    virtual Cell cell(const Row& row, int column) const = 0;

private:
    QStringList m_headers;
    std::vector<Row> m_rows;
};

} // namespace heddle
