#pragma once

#include "app/ide/runner.h"
#include "views/compare/compare_pane.h"
#include "views/editor/problem_list.h"
#include "views/editor/source_pane.h"
#include "views/graph/graph_pane.h"
#include "views/history/history_pane.h"
#include "views/kernel/kernel_pane.h"
#include "views/schedule/schedule_pane.h"
#include "views/steps/decision_pane.h"

#include <QMainWindow>

namespace heddle {

/// The panes in their docks, each joined to the document, and all sharing one selection.
class Workspace : public QMainWindow {
    Q_OBJECT
public:
    Workspace(Document& document, Runner& runner);

    SourceEditor* editor() const { return m_source->editor(); }

    /// An action for each dock, that shows or hides it.
    QList<QAction*> dockActions() const;

    /// Shows every dock in its usual place.
    void arrangeDocks();

    void focusStepLine();

signals:
    void explained(const heddle::Explanation& explanation);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void addDock(QWidget* pane, const QString& title);
    void linkPanes();
    void connectDocument();
    void select(const Selection& selection);
    void showProblems();
    void showHistory();
    void showRun();
    bool isInEditor(const Diagnostic& problem) const;

    Document& m_document;
    Runner& m_runner;
    SourcePane* m_source = new SourcePane;
    GraphPane* m_graph = new GraphPane;
    SchedulePane* m_schedule = new SchedulePane;
    KernelPane* m_kernel = new KernelPane;
    DecisionPane* m_decisions = new DecisionPane;
    HistoryPane* m_history = new HistoryPane;
    ProblemList* m_problems = new ProblemList;
    ComparePane* m_compare = new ComparePane;
    std::array<Pane*, 5> m_linked{m_source, m_graph, m_schedule, m_kernel, m_decisions};
    Selection m_selection;
    bool m_arranged = false;
};

} // namespace heddle
