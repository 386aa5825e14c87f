#include "app/ide/document.h"

#include "recipe/recipe.h"
#include "views/common/text.h"

#include <span>

namespace heddle {
namespace {

constexpr std::chrono::milliseconds typingPause{120};

bool compiled(const Snapshot& snapshot) { return !snapshot.entry.empty(); }

Recipe recipeOf(const std::vector<Decision>& steps) {
    Recipe recipe;
    for (const Decision& step : steps) recipe.push_back(parseStep(step.step));
    return recipe;
}

/// Explains the refusal of one of several steps. Its remedy takes its place among the others.
Explanation explainRefusal(std::span<const Decision> steps, const Decision& refused) {
    Explanation explanation = explain(refused);
    if (explanation.action.empty()) return explanation;
    explanation.action.clear();
    for (const Decision& step : steps)
        explanation.action += &step == &refused ? toQt(step.remedy) : QStringList{toQt(step.step)};
    return explanation;
}

} // namespace

Document::Document(const QString& engineProgram, QObject* parent)
    : QObject(parent), m_engine(engineProgram, this) {
    m_typingPause.setSingleShot(true);
    connect(&m_typingPause, &QTimer::timeout, this, &Document::compile);
    m_engine.ask<protocol::Machine>(
        protocol::Probe{}, [this](const protocol::Machine& machine) { onProbed(machine); },
        [this](const Diagnostic& /*failure*/) { onProbed({.hasGpu = false}); });
}

void Document::onProbed(const protocol::Machine& machine) {
    m_hasGpu = machine.hasGpu;
    emit gpuProbed(m_hasGpu);
    if (m_hasGpu && m_targetIsDefault && !m_history.canUndo() && m_source.text)
        open(m_source, std::nullopt, m_history.current().exact);
}

void Document::open(Source source, std::optional<Target> target, bool exact) {
    m_source = std::move(source);
    m_targetIsDefault = !target;
    m_history = History(target.value_or(m_hasGpu ? Target::Cuda : Target::Cpu), exact);
    m_problems.clear();
    m_entries.clear();
    m_snapshot = std::make_shared<const Snapshot>(Snapshot{.target = m_history.current().target});
    emit snapshotChanged(m_snapshot);
    onHistoryMoved();
    emit sourceChanged();
}

void Document::setSource(Source source) {
    if (source == m_source) return;
    m_source = std::move(source);
    setState(State::Compiling);
    m_typingPause.start(typingPause);
    emit sourceChanged();
}

Variant Document::withRecipe(std::string recipe, std::string label) const {
    return {.label = std::move(label),
            .target = m_history.current().target,
            .exact = m_history.current().exact,
            .automatic = false,
            .recipe = std::move(recipe),
            .recipeFile = "recipe"};
}

Variant Document::optimised() const {
    Variant variant = withRecipe({});
    variant.automatic = true;
    return variant;
}

std::string Document::shownRecipe() const {
    Recipe recipe = recipeOf(m_snapshot->steps);
    recipe.resize(std::min<std::size_t>(recipe.size(), m_history.position().value_or(recipe.size())));
    return toText(recipe);
}

Variant Document::shownVariant() const {
    const std::optional<int> position = m_history.position();
    if (!position) return m_history.current();
    const Variant prefix = withRecipe(shownRecipe(), tr("Up to step %1").arg(*position).toStdString());
    const History::Entry* known = m_history.find(prefix);
    return known ? known->variant : prefix;
}

void Document::setPosition(int position) {
    const auto wanted = position < std::ssize(m_snapshot->steps) ? std::optional(position) : std::nullopt;
    if (wanted == m_history.position()) return;
    m_history.setPosition(wanted);
    onHistoryMoved();
}

void Document::visit(const Variant& variant) {
    m_history.visit(variant);
    onHistoryMoved();
}

void Document::undo() {
    m_history.undo();
    onHistoryMoved();
}

void Document::redo() {
    m_history.redo();
    onHistoryMoved();
}

void Document::removeStep(int index) {
    Recipe recipe = recipeOf(m_snapshot->steps);
    if (index >= std::ssize(recipe)) return;
    const std::string label = tr("Without %1").arg(toQt(toText(recipe[index]))).toStdString();
    recipe.erase(recipe.begin() + index);
    visit(withRecipe(toText(recipe), label));
}

void Document::setPinned(const Variant& variant, bool pinned) {
    m_history.setPinned(variant, pinned);
    emit historyChanged();
}

void Document::onHistoryMoved() {
    m_stepsToTry.clear(); // They were meant for the place that the user has left.
    compile();
    emit historyChanged();
}

void Document::setState(State state) {
    m_state = state;
    emit stateChanged();
}

void Document::compile() {
    m_typingPause.stop();
    setState(State::Compiling);
    const Request request{m_source, m_history.current(), m_history.position()};
    const auto onSnapshot = [this, request](Snapshot snapshot) {
        if (m_typingPause.isActive()) return;
        publish(request, std::move(snapshot));
        tryNextSteps();
    };
    m_engine.ask<Snapshot>(protocol::Compile{request}, onSnapshot, [onSnapshot](const Diagnostic& failure) {
        onSnapshot({.diagnostics = {failure}});
    });
}

void Document::publish(const Request& request, Snapshot snapshot) {
    m_problems = snapshot.diagnostics;
    if (!snapshot.entries.empty()) m_entries = snapshot.entries;
    if (!compiled(snapshot)) {
        setState(State::Broken);
        return;
    }
    m_snapshot = std::make_shared<const Snapshot>(std::move(snapshot));
    m_snapshotRequest = request;
    setState(State::InStep);
    emit snapshotChanged(m_snapshot);
}

void Document::applySteps(const QStringList& steps) {
    m_stepsToTry.push_back(steps);
    if (m_stepsToTry.size() == 1) tryNextSteps();
}

void Document::tryNextSteps() {
    if (m_stepsToTry.empty() || m_state == State::Compiling) return;
    const QString lines = m_stepsToTry.front().join('\n');
    const auto giveUp = [this, lines](const Diagnostic& why) {
        m_stepsToTry.clear();
        emit explained({Tone::Bad, lines, toQt(why.message)});
    };
    try {
        if (m_state == State::Broken)
            throw Error(Problem::InvalidInput, "Steps can be applied once the program compiles.");
        Recipe added;
        for (const QString& line : m_stepsToTry.front()) added.push_back(parseStep(line.toStdString()));
        const Request request{m_source, withRecipe(shownRecipe() + toText(added))};
        m_engine.ask<Snapshot>(
            protocol::Compile{request},
            [this, request, giveUp](Snapshot snapshot) {
                if (m_typingPause.isActive()) return; // The steps get a new trial after the next compile.
                if (compiled(snapshot))
                    judgeTrial(request, std::move(snapshot));
                else
                    giveUp(firstError(snapshot.diagnostics));
            },
            giveUp);
    } catch (const Error& error) {
        giveUp(error.diagnostics().front());
    }
}

void Document::judgeTrial(const Request& request, Snapshot snapshot) {
    const QStringList steps = m_stepsToTry.front();
    m_stepsToTry.pop_front();
    const auto added =
        std::span(snapshot.steps).last(std::min<std::size_t>(steps.size(), snapshot.steps.size()));
    if (const auto refused = std::ranges::find(added, Verdict::Refused, &Decision::verdict);
        refused != added.end()) {
        m_stepsToTry.clear();
        emit explained(explainRefusal(added, *refused));
        return;
    }
    m_history.visit(request.variant);
    publish(request, std::move(snapshot));
    emit historyChanged();
    emit stepsApplied(steps);
    tryNextSteps();
}

void Document::fetchOffers(const std::string& subject) {
    const auto deliver = [this, asked = m_snapshot](const protocol::Offers& answer) {
        if (asked == m_snapshot) emit offersFetched(answer.offers);
    };
    m_engine.ask<protocol::Offers>(protocol::ListOffers{m_snapshotRequest, subject}, deliver,
                                   [this, deliver](const Diagnostic& failure) {
                                       deliver({});
                                       emit explained(explain(failure));
                                   });
}

void Document::fetchListing(Form form) {
    const auto deliver = [this, form, asked = m_snapshot](const Listing& listing) {
        if (asked == m_snapshot) emit listingFetched(form, listing);
    };
    m_engine.ask<Listing>(protocol::Show{m_snapshotRequest, form}, deliver,
                          [deliver](const Diagnostic& failure) { deliver({.diagnostics = {failure}}); });
}

} // namespace heddle
