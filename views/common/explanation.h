#pragma once

#include "views/common/look.h"

#include <QStringList>

namespace heddle {

/// Why something was or was not done, and what one click could do about it.
struct Explanation {
    Tone tone = Tone::Neutral;
    QString title;
    QString text;
    QString actionLabel;
    QStringList action; ///< Recipe lines.
};

/// A refused decision comes with its remedy as the action, and a declined one with its own step.
Explanation explain(const Decision& decision);

/// Explains a step of the recipe. One that is refused there is stale: it applied before an edit.
Explanation explainStep(const Decision& step);

Explanation explain(const Diagnostic& diagnostic);

/// The first that is not a warning. Call it only when something has failed.
Diagnostic firstError(const std::vector<Diagnostic>& diagnostics);

} // namespace heddle
