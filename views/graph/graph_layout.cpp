#include "views/graph/graph_layout.h"

#include <cmath>
#include <fmt/core.h>
#include <graphviz/gvc.h>
#include <map>
#include <memory>
#include <mutex>

namespace heddle {
namespace {

constexpr double pointsPerInch = 72;

/// Past this many edges, the time that dot takes for curves and few crossings grows to minutes.
constexpr std::size_t manyEdges = 80;

std::string toDot(const GraphShape& shape) {
    std::string dot = "digraph { nodesep=0.25 ranksep=0.22 node [shape=box fixedsize=true label=\"\"]\n";
    if (shape.edges.size() > manyEdges) dot += "nslimit=2 nslimit1=2 mclimit=0.3 splines=line\n";
    std::map<int, std::vector<std::size_t>> groups;
    for (std::size_t i = 0; i < shape.nodes.size(); ++i) {
        const QSizeF inches = shape.nodes[i].size / pointsPerInch;
        dot += fmt::format("n{} [width={:f} height={:f}]\n", i, inches.width(), inches.height());
        groups[shape.nodes[i].group].push_back(i);
    }
    for (const auto& [group, members] : groups) {
        if (members.size() == 1) continue;
        dot += fmt::format("subgraph cluster{} {{ margin=8", members.front());
        for (const std::size_t member : members) dot += fmt::format(" n{}", member);
        dot += " }\n";
    }
    for (std::size_t i = 0; i < shape.edges.size(); ++i) {
        const GraphShape::Edge& edge = shape.edges[i];
        // An empty table reserves room for the label that Qt will paint.
        dot += fmt::format("n{} -> n{} [key=e{} label=<<table fixedsize='true' width='{}' height='{}'>"
                           "<tr><td></td></tr></table>>]\n",
                           edge.from, edge.to, i, std::ceil(edge.labelSize.width()),
                           std::ceil(edge.labelSize.height()));
    }
    return dot + "}";
}

/// Graphviz's y axis points up.
QPointF toScene(pointf point) { return {point.x, -point.y}; }

QRectF centredAt(pointf centre, QSizeF size) {
    QRectF rectangle({}, size);
    rectangle.moveCenter(toScene(centre));
    return rectangle;
}

GraphLayout::Edge readEdge(Agedge_t* edge, QSizeF labelSize) {
    GraphLayout::Edge placed{.label = centredAt(ED_label(edge)->pos, labelSize)};
    if (!ED_spl(edge)) { // dot could not route it.
        placed.tip = toScene(ND_coord(aghead(edge)));
        placed.path.moveTo(toScene(ND_coord(agtail(edge))));
        placed.path.lineTo(placed.tip);
        return placed;
    }
    const bezier& curve = ED_spl(edge)->list[0];
    placed.tip = toScene(curve.ep);
    placed.path.moveTo(toScene(curve.list[0]));
    for (int i = 1; i + 2 < static_cast<int>(curve.size); i += 3)
        placed.path.cubicTo(toScene(curve.list[i]), toScene(curve.list[i + 1]), toScene(curve.list[i + 2]));
    return placed;
}

GraphLayout readLayout(Agraph_t* graph, const GraphShape& shape) {
    const auto node = [&](std::size_t i) { return agnode(graph, fmt::format("n{}", i).data(), 0); };
    GraphLayout layout;
    for (std::size_t i = 0; i < shape.nodes.size(); ++i)
        layout.nodes.push_back(centredAt(ND_coord(node(i)), shape.nodes[i].size));
    for (std::size_t i = 0; i < shape.edges.size(); ++i) {
        const GraphShape::Edge& edge = shape.edges[i];
        Agedge_t* found = agedge(graph, node(edge.from), node(edge.to), fmt::format("e{}", i).data(), 0);
        layout.edges.push_back(readEdge(found, edge.labelSize));
    }
    for (Agraph_t* cluster = agfstsubg(graph); cluster; cluster = agnxtsubg(cluster)) {
        const QRectF nodes = QRectF(toScene(GD_bb(cluster).LL), toScene(GD_bb(cluster).UR)).normalized();
        QRectF& box = layout.boxes.emplace_back(nodes);
        // dot lets the labels of a cluster's own edges stick out of it.
        for (std::size_t i = 0; i < shape.edges.size(); ++i)
            if (nodes.contains(layout.nodes[shape.edges[i].from] | layout.nodes[shape.edges[i].to]))
                box |= layout.edges[i].label;
    }
    return layout;
}

} // namespace

std::optional<GraphLayout> layOut(const GraphShape& shape) {
    static std::mutex graphvizGlobals;
    const std::scoped_lock lock(graphvizGlobals);
    static GVC_t* const context = gvContext();

    const std::unique_ptr<Agraph_t, int (*)(Agraph_t*)> graph(agmemread(toDot(shape).c_str()), agclose);
    if (!graph || gvLayout(context, graph.get(), "dot") != 0) return std::nullopt;
    GraphLayout layout = readLayout(graph.get(), shape);
    gvFreeLayout(context, graph.get());
    return layout;
}

} // namespace heddle
