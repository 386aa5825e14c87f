#pragma once

#include "views/graph/graph_items.h"

#include <QApplication>
#include <QGraphicsView>
#include <QMenu>
#include <QTest>
#include <QTimer>
#include <QTreeView>
#include <stdexcept>

/// What a user does and sees, through real mouse and key events. Failing to find something throws.
namespace heddle::user {

inline void waitUntil(const std::function<bool()>& condition, const QString& what) {
    constexpr int patience = 240'000;
    if (!QTest::qWaitFor(condition, patience))
        throw std::runtime_error("never happened: " + what.toStdString());
}

/// The widget that a screen reader would announce by this name.
template <class Widget>
Widget* find(const QWidget& window, const QString& name) {
    for (Widget* widget : window.findChildren<Widget*>())
        if (widget->accessibleName() == name) return widget;
    throw std::runtime_error("no widget called " + name.toStdString());
}

inline QStringList column(const QAbstractItemModel& model, int number) {
    QStringList texts;
    for (int row = 0; row < model.rowCount(); ++row) texts.append(model.index(row, number).data().toString());
    return texts;
}

/// The first cell of a column that shows this text, at any depth.
inline QModelIndex cellWith(const QAbstractItemModel& model, int column, const QString& text) {
    const std::function<QModelIndex(const QModelIndex&)> search = [&](const QModelIndex& parent) {
        for (int row = 0; row < model.rowCount(parent); ++row) {
            if (const QModelIndex cell = model.index(row, column, parent); cell.data() == text) return cell;
            if (const QModelIndex below = search(model.index(row, 0, parent)); below.isValid()) return below;
        }
        return QModelIndex();
    };
    return search({});
}

inline QPoint pointAt(QTreeView* view, const QModelIndex& cell) {
    if (!cell.isValid()) throw std::runtime_error("no such cell");
    view->scrollTo(cell);
    return view->visualRect(cell).center();
}

inline void click(QTreeView* view, const QModelIndex& cell) {
    QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, pointAt(view, cell));
}

inline void rightClick(QWidget* widget, const QPoint& point) {
    QTest::mouseClick(widget, Qt::RightButton, {}, point);
    // The window system derives this event from the click. QTest does not.
    QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget->mapToGlobal(point));
    QApplication::sendEvent(widget, &event);
}

/// Waits for the open menu to have an item that starts with this text.
inline QAction* menuItem(const QString& text) {
    QAction* found = nullptr;
    waitUntil(
        [&] {
            if (const QWidget* menu = QApplication::activePopupWidget())
                for (QAction* action : menu->actions())
                    if (!found && action->text().remove('&').startsWith(text)) found = action;
            return found != nullptr;
        },
        "the menu item " + text);
    return found;
}

inline void choose(const QString& text) {
    QAction* item = menuItem(text);
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    const QPoint target = menu->actionGeometry(item).center();
    // A menu ignores a click unless the pointer has travelled since it opened.
    for (int distance = 8; distance >= 0; --distance)
        QTest::mouseMove(menu->windowHandle(), target - QPoint(distance, 0));
    QTest::mouseClick(menu, Qt::LeftButton, {}, target);
}

/// Arranges to answer the next modal dialog of this kind, whose own event loop holds up the test.
template <class Dialog>
void answerNext(const std::function<void(Dialog*)>& answer) {
    QTimer::singleShot(0, [answer] {
        if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget()))
            answer(dialog);
        else
            answerNext(answer);
    });
}

template <class Item>
QList<Item*> itemsOf(const QGraphicsView* view) {
    QList<Item*> items;
    for (QGraphicsItem* item : view->scene()->items(Qt::AscendingOrder))
        if (auto* wanted = qgraphicsitem_cast<Item*>(item)) items.append(wanted);
    return items;
}

/// Waits for the graph to have an edge in this state, and returns the middle of its label.
inline QPoint pointAt(QGraphicsView* view, EdgeState state) {
    QRectF label;
    waitUntil(
        [&] {
            for (const EdgeItem* item : itemsOf<EdgeItem>(view))
                if (label.isNull() && item->edge().state == state) label = item->labelRect();
            return !label.isNull();
        },
        "an edge in that state");
    view->ensureVisible(label);
    return view->mapFromScene(label.center());
}

} // namespace heddle::user
