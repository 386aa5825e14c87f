#pragma once

#include "snapshot/snapshot.h"
#include "views/common/explanation.h"
#include "views/graph/graph_layout.h"

#include <QGraphicsItem>

namespace heddle {

/// A loop nest: its statements' names, its loops and the start of its source.
class NodeItem : public QGraphicsItem {
public:
    enum { Type = UserType + 1 };

    NodeItem(GraphNode node, const QRectF& place);
    static QSizeF sizeOf(const GraphNode& node);

    const GraphNode& node() const { return m_node; }
    bool isLinked() const { return m_linked; }
    void setLinked(bool linked);

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    GraphNode m_node;
    QRectF m_place;
    bool m_linked = false;
};

/// Data that two nests share. Its state shows in its line, its icon, its word and its colour.
class EdgeItem : public QGraphicsItem {
public:
    enum { Type = UserType + 2 };

    EdgeItem(GraphEdge edge, GraphLayout::Edge place);

    /// A label of two lines suits an edge that passes other nodes, where width is dear.
    static QSizeF labelSizeOf(const GraphEdge& edge, bool twoLines);

    const GraphEdge& edge() const { return m_edge; }
    QRectF labelRect() const { return m_place.label; }
    Explanation explanation() const;

    int type() const override { return Type; }
    QRectF boundingRect() const override;
    QPainterPath shape() const override { return m_outline; }
    void paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) override;

private:
    void paintLine(QPainter* painter) const;
    void paintLabel(QPainter* painter) const;

    GraphEdge m_edge;
    GraphLayout::Edge m_place;
    QPainterPath m_outline;
};

/// The box around nests that are fused.
QGraphicsItem* makeFusedBox(const QRectF& place);

} // namespace heddle
