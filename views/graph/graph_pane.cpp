#include "views/graph/graph_pane.h"

#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QMenu>
#include <QScopedValueRollback>
#include <QtConcurrentRun>

namespace heddle {
namespace {

GraphShape shapeOf(const Graph& graph) {
    GraphShape shape;
    std::map<std::string, int> indexOf;
    for (const GraphNode& node : graph.nodes) {
        indexOf[node.id] = static_cast<int>(shape.nodes.size());
        shape.nodes.push_back({NodeItem::sizeOf(node), node.nest});
    }
    for (const GraphEdge& edge : graph.edges) {
        const int from = indexOf.at(edge.from);
        const int to = indexOf.at(edge.to);
        shape.edges.push_back({from, to, EdgeItem::labelSizeOf(edge, to != from + 1)});
    }
    return shape;
}

std::vector<std::string> statementsAtEnds(const Graph& graph, const GraphEdge& edge) {
    std::vector<std::string> statements;
    for (const GraphNode& node : graph.nodes)
        if (node.id == edge.from || node.id == edge.to)
            statements.insert(statements.end(), node.statements.begin(), node.statements.end());
    return statements;
}

} // namespace

GraphPane::GraphPane() {
    m_view->setAccessibleName(tr("Fusion graph"));
    m_view->setContextMenuPolicy(Qt::CustomContextMenu);
    stack(this, {m_view});
    connect(&m_layout, &QFutureWatcherBase::resultReadyAt, this, &GraphPane::showLayout);
    connect(m_view->scene(), &QGraphicsScene::selectionChanged, this, &GraphPane::announceSelection);
    connect(m_view, &QWidget::customContextMenuRequested, this, &GraphPane::showMenu);
    connect(m_view, &GraphView::doubleClicked, this, [this](const QPoint& position) {
        if (const EdgeItem* item = actionableEdgeAt(position)) emit stepsRequested(toQt(item->edge().action));
    });
}

GraphPane::~GraphPane() { m_view->scene()->disconnect(this); }

void GraphPane::refresh() {
    m_layout.cancel(); // Spares a layout that has not started yet.
    m_layout.setFuture(QtConcurrent::run(layOut, shapeOf(snapshot()->graph)));
}

void GraphPane::showLayout() {
    QGraphicsScene* scene = m_view->scene();
    const bool wasEmpty = scene->items().empty();
    {
        const QSignalBlocker quiet(scene);
        scene->clear();
    }
    const std::optional<GraphLayout> layout = m_layout.result();
    m_view->setPlaceholder(layout ? tr("No loop nests to show")
                                  : tr("Graphviz could not lay out this graph"));
    if (!layout) return;
    const Graph& graph = snapshot()->graph;
    for (const QRectF& box : layout->boxes) scene->addItem(makeFusedBox(box));
    for (std::size_t i = 0; i < graph.nodes.size(); ++i)
        scene->addItem(new NodeItem(graph.nodes[i], layout->nodes[i]));
    for (std::size_t i = 0; i < graph.edges.size(); ++i)
        scene->addItem(new EdgeItem(graph.edges[i], layout->edges[i]));
    m_view->frameScene();
    if (wasEmpty && !layout->nodes.empty()) {
        m_view->fitToView();
        m_view->centerOn(layout->nodes.front().center());
    }
    showSelection(m_selection);
}

void GraphPane::showSelection(const Selection& selection) {
    m_selection = selection;
    const NodeItem* first = nullptr;
    for (QGraphicsItem* item : m_view->scene()->items(Qt::AscendingOrder)) {
        auto* nest = qgraphicsitem_cast<NodeItem*>(item);
        if (!nest) continue;
        nest->setLinked(std::ranges::any_of(nest->node().statements,
                                            [&](const std::string& name) { return selection.covers(name); }));
        if (nest->isLinked() && !first) first = nest;
    }
    if (m_announcing) return;
    const QSignalBlocker quiet(m_view->scene());
    m_view->scene()->clearSelection();
    if (first) m_view->ensureVisible(first, 0, 0);
}

void GraphPane::announceSelection() {
    const QList<QGraphicsItem*> items = m_view->scene()->selectedItems();
    QGraphicsItem* item = items.value(0);
    std::vector<std::string> statements;
    if (const auto* nest = qgraphicsitem_cast<NodeItem*>(item)) statements = nest->node().statements;
    const auto* link = qgraphicsitem_cast<EdgeItem*>(item);
    if (link) statements = statementsAtEnds(snapshot()->graph, link->edge());
    const QScopedValueRollback announcing(m_announcing, true);
    emit selected(selectStatements(*snapshot(), statements));
    if (link) emit explained(link->explanation());
}

const EdgeItem* GraphPane::actionableEdgeAt(const QPoint& position) const {
    const auto* item = qgraphicsitem_cast<EdgeItem*>(m_view->itemAt(position));
    return item && !item->edge().action.empty() ? item : nullptr;
}

void GraphPane::showMenu(const QPoint& position) {
    QMenu* menu = makePopup(this);
    if (const EdgeItem* item = actionableEdgeAt(position)) {
        const Explanation edge = item->explanation();
        menu->addAction(asMenuText(edge.actionLabel, edge.action.join("; ")), this,
                        [this, edge] { emit stepsRequested(edge.action); });
        menu->addSeparator();
    }
    menu->addAction(tr("Show All"), m_view, &GraphView::showAll);
    menu->addAction(tr("Reset Zoom"), m_view, &GraphView::fitToView);
    menu->popup(m_view->viewport()->mapToGlobal(position));
}

} // namespace heddle
