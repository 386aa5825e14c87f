#pragma once

#include <QStringList>
#include <map>
#include <string>

namespace heddle {

using Assignments = std::map<std::string, std::string>;

/// Reads words of the form NAME=VALUE. Throws `Error` for any other.
Assignments parseAssignments(const QStringList& words);

QStringList toWords(const Assignments& assignments);

} // namespace heddle
