#include "views/common/widgets.h"

#include <QHeaderView>
#include <QLabel>
#include <QMenu>
#include <QTreeView>
#include <QVBoxLayout>

namespace heddle {

QVBoxLayout* stack(QWidget* parent, std::initializer_list<QWidget*> widgets) {
    auto* layout = new QVBoxLayout(parent);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets) layout->addWidget(widget);
    return layout;
}

QLabel* makeCaption() {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->setWordWrap(true);
    label->setContentsMargins(6, 3, 6, 3);
    label->setMinimumWidth(1); // A long word must not push the other panes aside.
    return label;
}

void setTextTone(QLabel* label, Tone tone) {
    QPalette colors = label->palette();
    colors.setColor(QPalette::WindowText, colorOf(tone));
    label->setPalette(colors);
}

QMenu* makePopup(QWidget* parent) {
    auto* menu = new QMenu(parent);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->setToolTipsVisible(true);
    return menu;
}

QTreeView* makeTable(QAbstractItemModel* model, int stretchedColumn) {
    auto* view = new QTreeView;
    view->setModel(model);
    view->setRootIsDecorated(false);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
    view->header()->setStretchLastSection(false);
    view->header()->setSectionsMovable(false);
    view->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    view->header()->setSectionResizeMode(stretchedColumn, QHeaderView::Stretch);
    return view;
}

} // namespace heddle
