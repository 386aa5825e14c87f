#pragma once

#include "views/common/pane.h"
#include "views/common/row_model.h"

class QTreeView;

namespace heddle {

struct DecisionRow {
    Decision decision;
    int number = 0; ///< Its place in the recipe, from 1. It is 0 for what the optimiser only considered.
    bool reached = true;
    bool current = false;
};

/// The recipe's steps, with what the optimiser refused or declined in between.
std::vector<DecisionRow> decisionRows(const Snapshot& snapshot);

class DecisionModel : public RowModel<DecisionRow> {
public:
    enum Column { Number, Text, Outcome };
    DecisionModel();

private:
    Cell cell(const DecisionRow& row, int column) const override;
};

class DecisionPane : public Pane {
    Q_OBJECT
public:
    DecisionPane();
    void showSelection(const Selection& /*selection*/) override {}

signals:
    void positionChosen(int position);
    void removalRequested(int stepIndex);

private:
    void refresh() override;
    void choose(const QModelIndex& index);
    void showMenu(const QPoint& position);

    DecisionModel m_model;
    QTreeView* m_view;
};

} // namespace heddle
