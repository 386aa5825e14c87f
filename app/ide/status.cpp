#include "app/ide/status.h"

#include "views/common/text.h"

namespace heddle {

Explanation standingExplanation(const Document& document) {
    const Snapshot& snapshot = *document.snapshot();
    if (document.state() == Document::State::Broken) {
        Explanation error = explain(firstError(document.problems()));
        if (!snapshot.entry.empty())
            error.title = QObject::tr("The panes show the last version that compiled.");
        return error;
    }
    const auto stale = std::ranges::find(snapshot.steps, Verdict::Refused, &Decision::verdict);
    const bool atEnd = snapshot.position == std::ssize(snapshot.steps);
    if (atEnd && stale != snapshot.steps.end()) return explainStep(*stale);
    if (snapshot.position > 0) return explainStep(snapshot.steps.at(snapshot.position - 1));
    return {.title = QObject::tr("The program as written."),
            .text =
                atEnd
                    ? QObject::tr(
                          "Right-click a loop in the schedule tree or an edge in the graph to apply a step.")
                    : QObject::tr(
                          "Step forward (F8) to see each decision, or apply a step of your own from here.")};
}

QString statusOf(const Document& document) {
    if (document.state() == Document::State::Compiling) return QObject::tr("Compiling…");
    if (document.state() == Document::State::Broken) return QObject::tr("Does not compile");
    const Snapshot& snapshot = *document.snapshot();
    const QString count =
        snapshot.target == Target::Cuda ? QObject::tr("Kernels: %1") : QObject::tr("Loop nests: %1");
    return toQt(document.shownVariant().label) + " · " + count.arg(snapshot.kernels);
}

} // namespace heddle
