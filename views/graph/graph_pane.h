#pragma once

#include "views/common/pane.h"
#include "views/graph/graph_items.h"
#include "views/graph/graph_view.h"

#include <QFutureWatcher>

namespace heddle {

/// The fusion graph. It is laid out on another thread, and the latest snapshot wins.
class GraphPane : public Pane {
    Q_OBJECT
public:
    GraphPane();
    ~GraphPane() override;

    void showSelection(const Selection& selection) override;

private:
    void refresh() override;
    void showLayout();
    void announceSelection();
    void showMenu(const QPoint& position);
    const EdgeItem* actionableEdgeAt(const QPoint& position) const;

    GraphView* m_view = new GraphView;
    QFutureWatcher<std::optional<GraphLayout>> m_layout;
    Selection m_selection;
    bool m_announcing = false;
};

} // namespace heddle
