#pragma once

#include "views/schedule/schedule_model.h"

#include <QPointer>

class QLineEdit;
class QMenu;
class QTreeView;

namespace heddle {

/// The schedule tree, with the steps for each loop or statement on its context menu, and a line on which
/// to type any step.
class SchedulePane : public Pane {
    Q_OBJECT
public:
    SchedulePane();

    void showSelection(const Selection& selection) override;

    /// Answers `offersWanted`.
    void showOffers(const std::vector<Offer>& offers);

    void focusStepLine();

    /// A typed step stays on its line until it has been applied, so that a mistake can be corrected.
    void forgetTyped(const QStringList& appliedSteps);

signals:
    void offersWanted(const std::string& subject);

private:
    void refresh() override;
    void widenPlainRows(const QModelIndex& parent);
    void openMenu(const QPoint& position);
    void addOffer(const Offer& offer);

    ScheduleModel m_model;
    QTreeView* m_tree;
    QLineEdit* m_stepLine;
    QPointer<QMenu> m_menu;
    bool m_following = false;
};

} // namespace heddle
