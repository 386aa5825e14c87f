#include "views/kernel/changed_lines.h"

#include <QHash>
#include <QStringList>
#include <algorithm>

namespace heddle {

// The unchanged lines are a longest common subsequence, found by Hunt and Szymanski's method: its time
// grows with the number of equal pairs of lines, not with the product of the lengths.
std::vector<int> changedLines(const QString& before, const QString& after) {
    QHash<QString, QList<int>> placesBefore;
    const QStringList oldLines = before.split('\n');
    for (int line = 0; line < oldLines.size(); ++line) placesBefore[oldLines[line].trimmed()].prepend(line);

    struct Match {
        int oldLine;
        int newLine;
        int previous;
    };
    std::vector<Match> matches;
    std::vector<int> ends; // For each length, the match that ends a subsequence that long soonest.
    const QStringList newLines = after.split('\n');
    for (int line = 0; line < newLines.size(); ++line) {
        for (const int oldLine : placesBefore.value(newLines[line].trimmed())) {
            auto end = std::ranges::lower_bound(ends, oldLine, {},
                                                [&](int match) { return matches[match].oldLine; });
            if (end != ends.end() && matches[*end].oldLine == oldLine) continue;
            matches.push_back({oldLine, line, end == ends.begin() ? -1 : *(end - 1)});
            if (end == ends.end()) end = ends.insert(end, 0);
            *end = static_cast<int>(matches.size()) - 1;
        }
    }

    std::vector<bool> kept(newLines.size());
    for (int match = ends.empty() ? -1 : ends.back(); match >= 0; match = matches[match].previous)
        kept[matches[match].newLine] = true;
    std::vector<int> changed;
    for (int line = 0; line < newLines.size(); ++line)
        if (!kept[line]) changed.push_back(line);
    return changed;
}

} // namespace heddle
