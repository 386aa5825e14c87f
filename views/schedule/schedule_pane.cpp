#include "views/schedule/schedule_pane.h"

#include "views/common/text.h"
#include "views/common/widgets.h"
#include "views/schedule/step_form.h"

#include <QLineEdit>
#include <QMenu>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>

namespace heddle {

SchedulePane::SchedulePane() : m_tree(makeTable(&m_model, ScheduleModel::Badges)), m_stepLine(new QLineEdit) {
    m_tree->setAccessibleName(tr("Schedule tree"));
    m_tree->setIndentation(11);
    m_tree->setContextMenuPolicy(Qt::CustomContextMenu);
    m_stepLine->setAccessibleName(tr("Step"));
    m_stepLine->setFont(codeFont());
    m_stepLine->setPlaceholderText(tr("Right-click a loop, or type a step here"));
    m_stepLine->setToolTip(tr("For example: tile S0.i=32 S0.j=32"));
    stack(this, {m_tree, m_stepLine});

    connect(m_tree, &QWidget::customContextMenuRequested, this, &SchedulePane::openMenu);
    connect(m_tree->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this](const QModelIndex& row) {
                if (row.isValid() && !m_following) emit selected(selectNode(ScheduleModel::nodeAt(row)));
            });
    connect(m_stepLine, &QLineEdit::returnPressed, this, [this] {
        if (!m_stepLine->text().trimmed().isEmpty()) emit stepsRequested({m_stepLine->text()});
    });
}

void SchedulePane::refresh() {
    if (m_menu) m_menu->close();
    const int scrolled = m_tree->verticalScrollBar()->value();
    m_model.setSnapshot(snapshot());
    widenPlainRows({});
    m_tree->expandAll();
    m_tree->verticalScrollBar()->setValue(scrolled);
}

/// Only loops use the other columns. Long statements would push those out of sight.
void SchedulePane::widenPlainRows(const QModelIndex& parent) {
    for (int row = 0; row < m_model.rowCount(parent); ++row) {
        const QModelIndex child = m_model.index(row, 0, parent);
        const ScheduleNode& node = ScheduleModel::nodeAt(child);
        if (node.kind != "band" && node.badges.empty()) m_tree->setFirstColumnSpanned(row, parent, true);
        widenPlainRows(child);
    }
}

void SchedulePane::showSelection(const Selection& selection) {
    const QModelIndex current = m_tree->currentIndex();
    if (current.isValid()) {
        const ScheduleNode& node = ScheduleModel::nodeAt(current);
        if (m_tree->hasFocus() && node.subject == selection.subject &&
            node.statements == selection.statements)
            return;
    }
    const QScopedValueRollback following(m_following, true);
    m_tree->setCurrentIndex(m_model.indexOf(selection));
}

void SchedulePane::focusStepLine() {
    m_stepLine->setFocus();
    m_stepLine->selectAll();
}

void SchedulePane::forgetTyped(const QStringList& appliedSteps) {
    if (appliedSteps.contains(m_stepLine->text())) m_stepLine->clear();
}

void SchedulePane::openMenu(const QPoint& position) {
    const QModelIndex index = m_tree->indexAt(position);
    if (!index.isValid()) return;
    const std::string subject = ScheduleModel::nodeAt(index).subject;
    m_menu = makePopup(this);
    m_menu->addAction(subject.empty() ? tr("Steps apply to bands and statements") : tr("Checking the steps…"))
        ->setEnabled(false);
    m_menu->popup(m_tree->viewport()->mapToGlobal(position));
    if (!subject.empty()) emit offersWanted(subject);
}

void SchedulePane::showOffers(const std::vector<Offer>& offers) {
    if (!m_menu || !m_menu->isVisible()) return;
    m_menu->clear();
    for (const Offer& offer : offers)
        if (offer.legal) addOffer(offer);
    m_menu->addSeparator();
    for (const Offer& offer : offers)
        if (!offer.legal) addOffer(offer);
    if (offers.empty()) m_menu->addAction(tr("No step applies here"))->setEnabled(false);
    m_menu->popup(m_menu->pos()); // It has grown, and must stay on the screen.
}

void SchedulePane::addOffer(const Offer& offer) {
    const Step step = parseStep(offer.step);
    const bool needsForm = offer.legal && StepForm::hasNumbers(step);
    // "Cannot tile S0.i: ..." would repeat the item's own text.
    const QString reason = toQt(offer.reason);
    const QString text =
        asMenuText(toQt(offer.step) + (needsForm ? "…" : ""), reason.mid(reason.indexOf(": ") + 1));
    QAction* action = m_menu->addAction(offer.legal ? QIcon() : iconOf(Tone::Bad), text);
    action->setToolTip(asRichText(toQt(offer.legal ? offer.help : offer.reason)));
    connect(action, &QAction::triggered, this, [this, offer, step, needsForm] {
        if (!needsForm) {
            emit stepsRequested({toQt(offer.step)});
            return;
        }
        auto* form = new StepForm(step, toQt(offer.help), this);
        connect(form, &QDialog::accepted, this, [this, form] { emit stepsRequested({form->step()}); });
        form->open();
    });
}

} // namespace heddle
