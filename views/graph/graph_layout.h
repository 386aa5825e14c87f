#pragma once

#include <QPainterPath>
#include <QRectF>
#include <optional>
#include <vector>

namespace heddle {

/// A graph reduced to what decides its layout.
struct GraphShape {
    struct Node {
        QSizeF size;
        int group = 0; ///< Lower groups lie higher up. A group of several nodes gets a box.
    };
    struct Edge {
        int from = 0;
        int to = 0;
        QSizeF labelSize;
    };
    std::vector<Node> nodes;
    std::vector<Edge> edges;
};

/// Places in scene coordinates. Nodes and edges are in the order of the shape's.
struct GraphLayout {
    struct Edge {
        QPainterPath path; ///< Stops short of `tip`, to leave room for an arrowhead.
        QPointF tip;
        QRectF label;
    };
    std::vector<QRectF> nodes;
    std::vector<Edge> edges;
    std::vector<QRectF> boxes;
};

/// Lays a graph out with Graphviz, in one column. Safe to call from any thread. Returns nothing if
/// Graphviz fails.
std::optional<GraphLayout> layOut(const GraphShape& shape);

} // namespace heddle
