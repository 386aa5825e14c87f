#include "views/common/explanation.h"

#include "views/common/text.h"

#include <QObject>

namespace heddle {

Explanation explain(const Decision& decision) {
    Explanation explanation{toneOf(decision.verdict), toQt(decision.step), toQt(decision.reason)};
    if (decision.verdict == Verdict::Refused) {
        explanation.actionLabel = QObject::tr("Apply the Remedy");
        explanation.action = toQt(decision.remedy);
    } else if (decision.verdict == Verdict::Declined && !decision.step.empty()) {
        explanation.actionLabel = QObject::tr("Apply Anyway");
        explanation.action = {toQt(decision.step)};
    }
    return explanation;
}

Explanation explainStep(const Decision& step) {
    Explanation explanation = explain(step);
    if (step.verdict == Verdict::Refused) {
        explanation.text.prepend(QObject::tr("This step is stale, and is skipped. "));
        explanation.action.clear(); // A remedy would go after the step, not in its place.
    }
    return explanation;
}

Diagnostic firstError(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.problem != Problem::None) return diagnostic;
    return {.message = "the engine gave no reason"};
}

Explanation explain(const Diagnostic& diagnostic) {
    return {.tone = toneOf(diagnostic), .text = toQt(toText(diagnostic))};
}

} // namespace heddle
