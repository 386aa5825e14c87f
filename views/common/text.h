#pragma once

#include <QStringList>
#include <string>
#include <vector>

namespace heddle {

inline QString toQt(const std::string& utf8) { return QString::fromStdString(utf8); }

QStringList toQt(const std::vector<std::string>& utf8);
std::vector<std::string> toStd(const QStringList& strings);

/// Rich text that shows `text` as it is. Qt would otherwise take the `<i>` of `a<i>b` for markup.
QString asRichText(const QString& text);

/// Menu text that shows `text` as it is, with no `&` taken for a shortcut, and as much of a note as fits.
QString asMenuText(QString text, const QString& note = {});

} // namespace heddle
