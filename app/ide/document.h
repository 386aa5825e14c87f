#pragma once

#include "app/ide/engine_process.h"
#include "app/ide/history.h"
#include "views/common/pane.h"

#include <deque>

namespace heddle {

/// The program being explored, its history, and the engine's latest view of the two. Runs nothing.
class Document : public QObject {
    Q_OBJECT
public:
    enum class State {
        Compiling,
        InStep, ///< The snapshot shows the current source and variant.
        Broken  ///< They do not compile, and the snapshot is the last one that did.
    };

    Document(const QString& engineProgram, QObject* parent);

    /// Starts a new history. With no target, it is CUDA if there is a GPU.
    void open(Source source, std::optional<Target> target = {}, bool exact = false);

    const Source& source() const { return m_source; }
    const History& history() const { return m_history; }
    const SnapshotPtr& snapshot() const { return m_snapshot; }
    State state() const { return m_state; }
    bool isBusy() const { return m_state == State::Compiling || !m_stepsToTry.empty(); }
    const std::vector<Diagnostic>& problems() const { return m_problems; }
    const std::vector<std::string>& entries() const { return m_entries; }

    /// The current variant, cut short if it is shown at an earlier position.
    Variant shownVariant() const;

    /// The steps that lead to what is shown, the optimiser's included.
    std::string shownRecipe() const;

    /// Compiles once the typing pauses.
    void setSource(Source source);

    /// Applies steps at the position shown. If one is refused, that is explained and nothing changes.
    void applySteps(const QStringList& steps);

    void removeStep(int index);
    void setPosition(int position);
    void visit(const Variant& variant);
    void undo();
    void redo();
    void setPinned(const Variant& variant, bool pinned);

    /// A variant with the current one's target and options, but this recipe.
    Variant withRecipe(std::string recipe, std::string label = {}) const;

    /// Likewise, with the optimiser's recipe.
    Variant optimised() const;

    /// Both are answered by a signal, unless the snapshot is replaced first.
    void fetchOffers(const std::string& subject);
    void fetchListing(Form form);

signals:
    void gpuProbed(bool hasGpu);
    void sourceChanged();
    void historyChanged();
    void snapshotChanged(const heddle::SnapshotPtr& snapshot);

    /// The problems and entries may have changed too.
    void stateChanged();

    void stepsApplied(const QStringList& steps);
    void explained(const heddle::Explanation& explanation);
    void offersFetched(const std::vector<heddle::Offer>& offers);
    void listingFetched(heddle::Form form, const heddle::Listing& listing);

private:
    void onProbed(const protocol::Machine& machine);
    void onHistoryMoved();
    void setState(State state);
    void compile();
    void publish(const Request& request, Snapshot snapshot);
    void tryNextSteps();
    void judgeTrial(const Request& request, Snapshot snapshot);

    EngineProcess m_engine;
    QTimer m_typingPause;
    Source m_source;
    History m_history;
    bool m_hasGpu = false;
    bool m_targetIsDefault = true;

    State m_state = State::Compiling;
    SnapshotPtr m_snapshot = std::make_shared<const Snapshot>();
    Request m_snapshotRequest;
    std::vector<Diagnostic> m_problems;
    std::vector<std::string> m_entries;

    /// Steps wait here until the snapshot is in step, since they build on it. The first is on trial.
    std::deque<QStringList> m_stepsToTry;
};

} // namespace heddle
