#pragma once

#include "views/common/look.h"

#include <initializer_list>

class QAbstractItemModel;
class QLabel;
class QMenu;
class QTreeView;
class QVBoxLayout;
class QWidget;

namespace heddle {

/// Fills `parent` with the widgets, top to bottom and edge to edge.
QVBoxLayout* stack(QWidget* parent, std::initializer_list<QWidget*> widgets);

/// A label for plain text that wraps and can be copied.
QLabel* makeCaption();

void setTextTone(QLabel* label, Tone tone);

/// A context menu that deletes itself when it closes.
QMenu* makePopup(QWidget* parent);

/// A view of a model's rows, in which one column takes the room that the others do not need.
QTreeView* makeTable(QAbstractItemModel* model, int stretchedColumn);

} // namespace heddle
