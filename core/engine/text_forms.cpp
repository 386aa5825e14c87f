#include "engine/engine.h"
#include "snapshot/figures.h"

#include <fmt/format.h>

#include <array>

namespace heddle {
namespace {

std::string dotString(const std::string& text) {
    std::string result = "\"";
    for (const char character : text) {
        if (character == '"' || character == '\\') result += '\\';
        result += character == '\n' ? "\\n" : character == '&' ? "&amp;" : std::string(1, character);
    }
    return result + '"';
}

void addLines(const ScheduleNode& node, std::size_t depth, std::string& text) {
    text += std::string(2 * depth, ' ') + node.kind;
    if (const std::string& name = node.kind == "band" ? node.subject : node.label; !name.empty())
        text += ' ' + name;
    if (!node.badges.empty()) text += fmt::format(" [{}]", fmt::join(node.badges, ", "));
    if (node.kind == "band" || node.kind == "domain") text += "  " + node.islText;
    text += '\n';
    for (const ScheduleNode& child : node.children) addLines(child, depth + 1, text);
}

} // namespace

std::string toDot(const Graph& graph) {
    std::map<int, std::string> nests;
    for (const GraphNode& node : graph.nodes)
        nests[node.nest] += fmt::format("    {} [label={}];\n", dotString(node.id),
                                        dotString(node.id + " (" + node.loops + ")\n" + node.text));
    std::string dot = "digraph fusion {\n  node [shape=box];\n";
    for (const auto& [nest, nodes] : nests)
        dot += fmt::format("  subgraph cluster_{} {{\n{}  }}\n", nest, nodes);
    static constexpr std::array<std::pair<const char*, const char*>, 4> states{
        {{"fused", "bold"}, {"fusable", "solid"}, {"declined", "dashed"}, {"refused", "dotted"}}};
    for (const GraphEdge& edge : graph.edges) {
        const auto& [state, style] = states.at(static_cast<std::size_t>(edge.state));
        dot += fmt::format("  {} -> {} [label={}, style={}, tooltip={}];\n", dotString(edge.from),
                           dotString(edge.to),
                           dotString(fmt::format("{}, {}\n{}", edge.arrays, formatBytes(edge.bytes), state)),
                           style, dotString(edge.reason));
    }
    return dot + "}\n";
}

std::string toText(const std::vector<ScheduleNode>& schedules) {
    std::string text;
    for (const ScheduleNode& root : schedules) addLines(root, 0, text);
    return text;
}

} // namespace heddle
