#include "views/settings/assignments.h"

#include "base/diagnostic.h"
#include "views/common/text.h"

namespace heddle {

Assignments parseAssignments(const QStringList& words) {
    Assignments assignments;
    for (const QString& word : words) {
        const QString name = word.section('=', 0, 0);
        const QString value = word.section('=', 1);
        if (name.isEmpty() || value.isEmpty())
            throw Error(Problem::InvalidInput, "'" + word.toStdString() + "' is not of the form NAME=VALUE");
        assignments[name.toStdString()] = value.toStdString();
    }
    return assignments;
}

QStringList toWords(const Assignments& assignments) {
    QStringList words;
    for (const auto& [name, value] : assignments) words.append(toQt(name) + '=' + toQt(value));
    return words;
}

} // namespace heddle
