#include "views/graph/graph_layout.h"

#include <algorithm>
#include <cmath>
#include <fmt/core.h>
#include <graphviz/gvc.h>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <set>

// dot is given a plain graph whose edges all point down. With its own clusters for the boxes, Graphviz 2.42
// aborts on about one random graph in a thousand.

namespace heddle {
namespace {

constexpr double pointsPerInch = 72;
constexpr double boxMargin = 7;
constexpr int heavy = 50;

/// Past this many edges, the time that dot takes for curves and few crossings grows to minutes.
constexpr std::size_t manyEdges = 80;

bool isAbove(const GraphShape& shape, int a, int b) {
    return std::pair(shape.nodes[a].group, a) < std::pair(shape.nodes[b].group, b);
}

bool pointsUp(const GraphShape& shape, const GraphShape::Edge& edge) {
    return isAbove(shape, edge.to, edge.from);
}

/// The upper node and the lower one.
std::pair<int, int> endsOf(const GraphShape& shape, const GraphShape::Edge& edge) {
    return pointsUp(shape, edge) ? std::pair(edge.to, edge.from) : std::pair(edge.from, edge.to);
}

std::string toDot(const GraphShape& shape) {
    std::string dot = "digraph { nodesep=0.25 ranksep=0.28 node [shape=box fixedsize=true label=\"\"]\n";
    if (shape.edges.size() > manyEdges) dot += "nslimit=2 nslimit1=2 mclimit=0.3 splines=line\n";
    std::vector<int> column(shape.nodes.size());
    std::iota(column.begin(), column.end(), 0);
    std::ranges::sort(column, [&](int a, int b) { return isAbove(shape, a, b); });
    std::set<std::pair<int, int>> looseNeighbours;
    for (std::size_t row = 0; row < column.size(); ++row) {
        const QSizeF inches = shape.nodes[column[row]].size / pointsPerInch;
        dot += fmt::format("n{} [width={:f} height={:f}]\n", column[row], inches.width(), inches.height());
        if (row > 0) looseNeighbours.emplace(column[row - 1], column[row]);
    }
    // A heavy edge between each node and the next, real or invisible, keeps them in line.
    for (std::size_t i = 0; i < shape.edges.size(); ++i) {
        const GraphShape::Edge& edge = shape.edges[i];
        const auto [upper, lower] = endsOf(shape, edge);
        const int weight = looseNeighbours.erase({upper, lower}) > 0 ? heavy : 1;
        // An empty table reserves room for the label that Qt will paint.
        dot += fmt::format("n{} -> n{} [key=e{} weight={} dir={} label=<<table fixedsize='true' width='{}' "
                           "height='{}'><tr><td></td></tr></table>>]\n",
                           upper, lower, i, weight, pointsUp(shape, edge) ? "back" : "forward",
                           std::ceil(edge.labelSize.width()), std::ceil(edge.labelSize.height()));
    }
    for (const auto& [upper, lower] : looseNeighbours)
        dot += fmt::format("n{} -> n{} [style=invis weight={}]\n", upper, lower, heavy);
    return dot + "}";
}

/// Graphviz's y axis points up.
QPointF toScene(pointf point) { return {point.x, -point.y}; }

QRectF centredAt(pointf centre, QSizeF size) {
    QRectF rectangle({}, size);
    rectangle.moveCenter(toScene(centre));
    return rectangle;
}

GraphLayout::Edge readEdge(const bezier& curve, const QRectF& label) {
    QPainterPath path(toScene(curve.list[0]));
    for (int i = 1; i + 2 < static_cast<int>(curve.size); i += 3)
        path.cubicTo(toScene(curve.list[i]), toScene(curve.list[i + 1]), toScene(curve.list[i + 2]));
    const bool arrowAtStart = curve.sflag != 0;
    return {arrowAtStart ? path.toReversed() : path, toScene(arrowAtStart ? curve.sp : curve.ep), label};
}

/// A box holds a group's nodes and the edges between them.
std::vector<QRectF> boxesOf(const GraphShape& shape, const GraphLayout& layout) {
    std::map<int, QRectF> areas;
    std::map<int, int> sizes;
    for (std::size_t i = 0; i < shape.nodes.size(); ++i) {
        areas[shape.nodes[i].group] |= layout.nodes[i];
        ++sizes[shape.nodes[i].group];
    }
    for (std::size_t i = 0; i < shape.edges.size(); ++i)
        if (const int group = shape.nodes[shape.edges[i].from].group;
            group == shape.nodes[shape.edges[i].to].group)
            areas[group] |= layout.edges[i].label | layout.edges[i].path.boundingRect();
    std::vector<QRectF> boxes;
    for (const auto& [group, area] : areas)
        if (sizes[group] > 1) boxes.push_back(area.adjusted(-boxMargin, -boxMargin, boxMargin, boxMargin));
    return boxes;
}

std::optional<GraphLayout> readLayout(Agraph_t* graph, const GraphShape& shape) {
    const auto node = [&](std::size_t i) { return agnode(graph, fmt::format("n{}", i).data(), 0); };
    GraphLayout layout;
    for (std::size_t i = 0; i < shape.nodes.size(); ++i)
        layout.nodes.push_back(centredAt(ND_coord(node(i)), shape.nodes[i].size));
    for (std::size_t i = 0; i < shape.edges.size(); ++i) {
        const auto [upper, lower] = endsOf(shape, shape.edges[i]);
        Agedge_t* edge = agedge(graph, node(upper), node(lower), fmt::format("e{}", i).data(), 0);
        if (!ED_spl(edge)) return std::nullopt;
        layout.edges.push_back(
            readEdge(ED_spl(edge)->list[0], centredAt(ED_label(edge)->pos, shape.edges[i].labelSize)));
    }
    layout.boxes = boxesOf(shape, layout);
    return layout;
}

} // namespace

std::optional<GraphLayout> layOut(const GraphShape& shape) {
    static std::mutex graphvizGlobals;
    const std::scoped_lock lock(graphvizGlobals);
    static GVC_t* const context = gvContext();

    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(toDot(shape).c_str()), agclose);
    if (!graph || gvLayout(context, graph.get(), "dot") != 0) return std::nullopt;
    std::optional<GraphLayout> layout = readLayout(graph.get(), shape);
    gvFreeLayout(context, graph.get());
    return layout;
}

} // namespace heddle
