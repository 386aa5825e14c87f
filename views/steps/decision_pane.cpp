#include "views/steps/decision_pane.h"

#include "views/common/widgets.h"

#include <QMenu>
#include <QTreeView>

namespace heddle {
namespace {

bool isStale(const DecisionRow& row) { return row.number > 0 && row.decision.verdict == Verdict::Refused; }

QString outcomeOf(const DecisionRow& row) {
    if (isStale(row)) return QObject::tr("stale");
    if (row.decision.verdict == Verdict::Refused) return QObject::tr("refused");
    if (row.decision.verdict == Verdict::Declined) return QObject::tr("declined");
    return row.reached ? QObject::tr("applied") : QObject::tr("to come");
}

} // namespace

std::vector<DecisionRow> decisionRows(const Snapshot& snapshot) {
    std::vector<DecisionRow> rows;
    std::size_t stepsSeen = 0;
    for (const Decision& decision : snapshot.decisions) {
        DecisionRow row{decision};
        const bool isNextStep = stepsSeen < snapshot.steps.size() &&
                                snapshot.steps[stepsSeen].step == decision.step &&
                                snapshot.steps[stepsSeen].verdict == decision.verdict;
        if (isNextStep) {
            row.number = static_cast<int>(++stepsSeen);
            row.reached = row.number <= snapshot.position;
            row.current = row.number == snapshot.position;
        }
        rows.push_back(std::move(row));
    }
    return rows;
}

DecisionModel::DecisionModel() : RowModel({"#", QObject::tr("Step"), QObject::tr("Outcome")}) {}

Cell DecisionModel::cell(const DecisionRow& row, int column) const {
    Cell cell{.toolTip = toQt(row.decision.step) + '\n' + toQt(row.decision.reason),
              .tone = row.reached && row.number > 0 ? Tone::Neutral : Tone::Muted,
              .bold = row.current};
    if (column == Number) {
        cell.text = row.number > 0 ? QString::number(row.number) : QString();
        cell.alignRight = true;
    } else if (column == Text) {
        cell.text = toQt(row.decision.step);
    } else {
        cell.text = outcomeOf(row);
        cell.tone = row.reached || isStale(row) ? toneOf(row.decision.verdict) : Tone::Muted;
        cell.icon = iconOf(cell.tone);
    }
    return cell;
}

DecisionPane::DecisionPane() : m_view(makeTable(&m_model, DecisionModel::Text)) {
    m_view->setAccessibleName(tr("Decisions"));
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    stack(this, {m_view});
    connect(m_view, &QTreeView::clicked, this, &DecisionPane::choose);
    connect(m_view, &QTreeView::activated, this, &DecisionPane::choose);
    connect(m_view, &QWidget::customContextMenuRequested, this, &DecisionPane::showMenu);
}

void DecisionPane::refresh() {
    const std::vector<DecisionRow> rows = decisionRows(*snapshot());
    m_model.setRows(rows);
    const auto current = std::ranges::find_if(rows, &DecisionRow::current);
    m_view->setCurrentIndex(m_model.index(static_cast<int>(current - rows.begin()), 0));
}

void DecisionPane::choose(const QModelIndex& index) {
    const DecisionRow row = m_model.rowAt(index);
    emit selected(selectSubject(*snapshot(), row.decision.from));
    if (row.number > 0)
        emit positionChosen(row.number);
    else
        emit explained(explain(row.decision));
}

void DecisionPane::showMenu(const QPoint& position) {
    const QModelIndex index = m_view->indexAt(position);
    if (!index.isValid()) return;
    const DecisionRow row = m_model.rowAt(index);
    const Explanation explanation = row.number > 0 ? explainStep(row.decision) : explain(row.decision);
    QMenu* menu = makePopup(this);
    if (row.number > 0)
        menu->addAction(tr("Remove This Step"), this, [this, row] { emit removalRequested(row.number - 1); });
    if (!explanation.action.empty())
        menu->addAction(explanation.actionLabel, this,
                        [this, explanation] { emit stepsRequested(explanation.action); });
    if (menu->isEmpty()) menu->addAction(tr("No remedy is known"))->setEnabled(false);
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

} // namespace heddle
