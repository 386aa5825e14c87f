#pragma once

#include <QString>
#include <vector>

namespace heddle {

/// The lines of `after`, counted from 0, that are new or have moved since `before`. Indentation is
/// ignored, so that wrapping code in a loop changes only the loop's own lines.
std::vector<int> changedLines(const QString& before, const QString& after);

} // namespace heddle
