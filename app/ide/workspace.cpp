#include "app/ide/workspace.h"

#include <QDockWidget>

namespace heddle {
namespace {

QDockWidget* dockOf(const QWidget* pane) { return qobject_cast<QDockWidget*>(pane->parentWidget()); }

void bringForward(const QWidget* pane) {
    dockOf(pane)->show();
    dockOf(pane)->raise();
}

} // namespace

Workspace::Workspace(Document& document, Runner& runner) : m_document(document), m_runner(runner) {
    setWindowFlags(Qt::Widget);
    setDockNestingEnabled(true);
    addDock(m_source, tr("Source"));
    addDock(m_graph, tr("Fusion Graph"));
    addDock(m_schedule, tr("Schedule Tree"));
    addDock(m_kernel, tr("Kernel"));
    addDock(m_history, tr("History"));
    addDock(m_decisions, tr("Decisions"));
    addDock(m_problems, tr("Problems"));
    addDock(m_compare, tr("Compare"));
    linkPanes();
    connectDocument();
}

void Workspace::addDock(QWidget* pane, const QString& title) {
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(pane->metaObject()->className());
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(pane);
}

QList<QAction*> Workspace::dockActions() const {
    QList<QAction*> actions;
    for (const QDockWidget* dock : findChildren<QDockWidget*>()) actions.append(dock->toggleViewAction());
    return actions;
}

void Workspace::showEvent(QShowEvent* event) {
    QMainWindow::showEvent(event);
    if (!std::exchange(m_arranged, true)) arrangeDocks(); // Only now is the size known.
}

void Workspace::arrangeDocks() {
    const QList<QDockWidget*> top{dockOf(m_source), dockOf(m_graph), dockOf(m_kernel)};
    const QList<QDockWidget*> bottom{dockOf(m_history), dockOf(m_schedule), dockOf(m_compare)};
    for (QDockWidget* dock : findChildren<QDockWidget*>()) removeDockWidget(dock);
    for (QDockWidget* dock : top) addDockWidget(Qt::LeftDockWidgetArea, dock, Qt::Horizontal);
    for (int column = 0; column < top.size(); ++column)
        splitDockWidget(top[column], bottom[column], Qt::Vertical);
    tabifyDockWidget(dockOf(m_history), dockOf(m_decisions));
    tabifyDockWidget(dockOf(m_history), dockOf(m_problems));
    for (QDockWidget* dock : findChildren<QDockWidget*>()) dock->show();
    dockOf(m_history)->raise();

    const auto share = [](int whole, int percent) { return whole * percent / 100; };
    resizeDocks(top, {share(width(), 32), share(width(), 32), share(width(), 36)}, Qt::Horizontal);
    const std::array topPercent{68, 60, 56};
    for (int column = 0; column < top.size(); ++column) {
        const int topHeight = share(height(), topPercent.at(column));
        resizeDocks({top[column], bottom[column]}, {topHeight, height() - topHeight}, Qt::Vertical);
    }
}

void Workspace::focusStepLine() {
    bringForward(m_schedule);
    m_schedule->focusStepLine();
}

void Workspace::linkPanes() {
    for (Pane* pane : m_linked) {
        connect(pane, &Pane::selected, this, &Workspace::select);
        connect(pane, &Pane::explained, this, &Workspace::explained);
        connect(pane, &Pane::stepsRequested, &m_document, &Document::applySteps);
    }
    connect(&m_document, &Document::snapshotChanged, this, [this](const SnapshotPtr& snapshot) {
        // Keep the selection, as far as the new snapshot has its loop or statements.
        const Selection old = m_selection;
        select({});
        for (Pane* pane : m_linked) pane->setSnapshot(snapshot);
        if (!editor()->hasFocus() && !snapshot->entry.empty())
            select(old.subject.empty() ? selectStatements(*snapshot, old.statements)
                                       : selectSubject(*snapshot, old.subject));
    });
    connect(m_compare, &ComparePane::explained, this, &Workspace::explained);
    connect(m_problems, &ProblemList::chosen, this, [this](const Diagnostic& problem) {
        if (isInEditor(problem)) {
            bringForward(m_source);
            editor()->goTo(problem.where);
        }
        emit explained(explain(problem));
    });
}

void Workspace::select(const Selection& selection) {
    m_selection = selection;
    for (Pane* pane : m_linked) pane->showSelection(selection);
}

void Workspace::connectDocument() {
    connect(m_schedule, &SchedulePane::offersWanted, &m_document, &Document::fetchOffers);
    connect(m_kernel, &KernelPane::listingWanted, &m_document, &Document::fetchListing);
    connect(m_decisions, &DecisionPane::positionChosen, &m_document, &Document::setPosition);
    connect(m_decisions, &DecisionPane::removalRequested, &m_document, &Document::removeStep);
    connect(m_history, &HistoryPane::chosen, &m_document, &Document::visit);
    connect(m_history, &HistoryPane::pinRequested, &m_document, &Document::setPinned);

    connect(&m_document, &Document::offersFetched, m_schedule, &SchedulePane::showOffers);
    connect(&m_document, &Document::stepsApplied, m_schedule, &SchedulePane::forgetTyped);
    connect(&m_document, &Document::listingFetched, m_kernel, &KernelPane::showListing);
    connect(&m_document, &Document::historyChanged, this, &Workspace::showHistory);
    connect(&m_document, &Document::stateChanged, this, [this] {
        m_source->setInStep(m_document.state() == Document::State::InStep);
        showProblems();
    });
    connect(&m_document, &Document::sourceChanged, this, &Workspace::showRun);
    connect(&m_runner, &Runner::changed, this, [this] {
        showRun();
        showProblems();
        if (m_runner.isRunning()) bringForward(m_compare);
    });
}

bool Workspace::isInEditor(const Diagnostic& problem) const {
    return problem.file == m_document.source().path && problem.where.line > 0;
}

void Workspace::showProblems() {
    // Until the compile is done, the old squiggles move with the text, which their offsets would not.
    if (m_document.state() == Document::State::Compiling) return;
    std::vector<Diagnostic> problems = m_document.problems();
    for (const Diagnostic& problem : m_runner.problems()) {
        const auto same = [&](const Diagnostic& known) { return toText(known) == toText(problem); };
        if (std::ranges::none_of(problems, same)) problems.push_back(problem);
    }
    m_problems->setProblems(problems);
    dockOf(m_problems)
        ->setWindowTitle(problems.empty() ? tr("Problems") : tr("Problems (%1)").arg(problems.size()));
    std::erase_if(problems, [this](const Diagnostic& problem) { return !isInEditor(problem); });
    editor()->setProblems(std::move(problems));
}

void Workspace::showHistory() {
    const History& history = m_document.history();
    std::vector<HistoryRow> rows;
    for (const auto& [variant, pinned] : history.entries())
        rows.push_back({variant, pinned, sameCode(variant, history.current()),
                        m_runner.measurementOf(variant), m_runner.isStale()});
    m_history->setRows(rows);
}

void Workspace::showRun() {
    m_compare->setReport(m_runner.report(), m_runner.isStale());
    showHistory();
}

} // namespace heddle
