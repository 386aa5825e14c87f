#include "views/common/text.h"

#include <QFontMetrics>

namespace heddle {

QStringList toQt(const std::vector<std::string>& utf8) {
    QStringList strings;
    for (const std::string& string : utf8) strings.append(toQt(string));
    return strings;
}

std::vector<std::string> toStd(const QStringList& strings) {
    std::vector<std::string> utf8;
    for (const QString& string : strings) utf8.push_back(string.toStdString());
    return utf8;
}

QString asRichText(const QString& text) {
    if (text.isEmpty()) return {};
    return "<span style='white-space:pre-wrap'>" + text.toHtmlEscaped() + "</span>";
}

QString asMenuText(QString text, const QString& note) {
    constexpr int widestNote = 680;
    if (!note.isEmpty())
        text += "  –  " + QFontMetrics(QFont()).elidedText(note.simplified(), Qt::ElideRight, widestNote);
    return text.replace('&', "&&");
}

} // namespace heddle
