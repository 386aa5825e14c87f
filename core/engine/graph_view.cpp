#include "engine/views.h"
#include "loop/dependences.h"
#include "plan/fusion.h"
#include "steps/fusion/fuse.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace heddle::engine {

using loop::Loop;
using loop::Names;

namespace {

/// A sequential loop around several nests, such as a time loop. The nests in it are what can be fused.
bool drivesNests(const loop::Model& model, const Loop& loop) {
    const std::vector<isl::schedule_node> parts = loop::partsOf(loop.body());
    return parts.size() > 1 &&
           std::ranges::all_of(parts,
                               [](const isl::schedule_node& part) { return Loop::at(part).has_value(); }) &&
           !isParallel(model, loop);
}

/// Whether no step has tiled or marked a loop around the statement.
bool isUntouched(const loop::Region& region, const std::string& statement) {
    return region.model->find(statement) &&
           std::ranges::all_of(loop::loopsAround(region.schedule, statement), [](const Loop& loop) {
               return loop.info().kind == loop::LoopKind::Sequential && loop.info().extent == 0;
           });
}

class GraphViewer {
public:
    GraphViewer(const Workbench& bench, const Stage& stage, std::size_t index, Target target, Graph& graph)
        : m_bench(bench),
          m_stage(stage),
          m_index(index),
          m_region(stage.regions[index]),
          m_model(*m_region.model),
          m_setting(bench.settingFor(index, target)),
          m_graph(graph),
          m_firstNode(graph.nodes.size()) {}

    void run() {
        const loop::Statement* last = nullptr;
        for (const loop::Statement& statement : m_model.statements) {
            const int nest = nestOf(statement.name);
            if (!last || last->group != statement.group || m_graph.nodes.back().nest != nest)
                m_graph.nodes.push_back(
                    {statement.name, {}, loopsOf(statement.name), {}, statement.where, nest});
            GraphNode& node = m_graph.nodes.back();
            node.statements.push_back(statement.name);
            if (!node.text.empty()) node.text += '\n';
            node.text += textOf(statement, m_bench.source());
            node.where.end = std::max(node.where.end, statement.where.end);
            last = &statement;
        }
        for (std::size_t to = m_firstNode; to < m_graph.nodes.size(); ++to) addEdgesInto(to);
    }

private:
    /// Statements outside any loop count as one nest per group.
    int nestOf(const std::string& statement) {
        std::string key = std::to_string(m_model.statement(statement).group);
        for (const Loop& loop : loop::loopsAround(m_region.schedule, statement)) {
            key = loop.name();
            const auto [drives, isNew] = m_drivers.try_emplace(key);
            if (isNew) drives->second = drivesNests(m_model, loop);
            if (!drives->second) break;
        }
        return m_nests.try_emplace(key, static_cast<int>(m_firstNode + m_nests.size())).first->second;
    }

    std::string loopsOf(const std::string& statement) const {
        Names counters;
        for (const Loop& loop : loop::loopsAround(m_region.schedule, statement))
            counters.push_back(loop.info().names.at(statement));
        return fmt::to_string(fmt::join(counters, ", "));
    }

    /// The arrays that a node touches, and whether it writes each.
    std::map<std::string, bool> arraysOf(const GraphNode& node) const {
        std::map<std::string, bool> arrays;
        for (const std::string& name : node.statements)
            for (const loop::Access& access : m_model.statement(name).accesses)
                arrays[access.array] |= access.writes;
        return arrays;
    }

    /// For each array, an edge from the last node that wrote it or, if none did, the last that read it.
    void addEdgesInto(std::size_t to) {
        const GraphNode& consumer = m_graph.nodes[to];
        std::set<std::size_t> sources;
        for (const auto& [array, writes] : arraysOf(consumer)) {
            const auto [entry, isNew] = m_lastUse.try_emplace(array, to, writes);
            auto& [node, written] = entry->second;
            if (!isNew) sources.insert(node);
            if (writes || !written) entry->second = {to, writes};
        }
        for (const std::size_t from : sources) {
            const GraphNode& producer = m_graph.nodes[from];
            const cost::SharedData shared =
                cost::sharedData(m_model, producer.statements, consumer.statements, m_setting.sizes);
            if (shared.arrays.empty()) continue;
            GraphEdge edge{producer.id, consumer.id, fmt::to_string(fmt::join(shared.arrays, ", ")),
                           shared.bytes, !shared.written};
            if (producer.nest == consumer.nest)
                describeFused(edge, consumer);
            else
                describeApart(edge);
            m_graph.edges.push_back(std::move(edge));
        }
    }

    void describeFused(GraphEdge& edge, const GraphNode& consumer) const {
        edge.state = EdgeState::Fused;
        std::vector<Loop> common = loop::loopsAroundAll(m_region.schedule, {edge.from, edge.to});
        std::erase_if(common, [&](const Loop& loop) {
            return m_drivers.contains(loop.name()) && m_drivers.at(loop.name());
        });
        if (common.empty()) return;
        Names counters;
        std::ranges::transform(common, std::back_inserter(counters), &Loop::counter);
        edge.reason =
            fmt::format("{} and {} share the loops {}.", edge.from, edge.to, fmt::join(counters, ", "));
        edge.action = {
            fmt::format("distribute {} {}", common.front().name(), fmt::join(consumer.statements, " "))};
    }

    void describeApart(GraphEdge& edge) const {
        // Fusion is decided before loops are tiled and mapped, so that is the state to explain.
        const Stage* judged = &m_stage;
        const auto untouched = [&](const Stage& stage) {
            return isUntouched(stage.regions[m_index], edge.from) &&
                   isUntouched(stage.regions[m_index], edge.to);
        };
        const Stage* firstTouch = nullptr;
        while (judged && !untouched(*judged)) firstTouch = std::exchange(judged, judged->previous.get());
        if (!judged || !steps::loopsToFuse(judged->regions[m_index].schedule, edge.from, edge.to))
            judged = &m_stage;

        const Decision advice =
            plan::adviseFusion(judged->regions[m_index], edge.from, edge.to, m_setting).decision;
        edge.state = advice.verdict == Verdict::Applied    ? EdgeState::Fusable
                     : advice.verdict == Verdict::Declined ? EdgeState::Declined
                                                           : EdgeState::Refused;
        edge.reason = advice.reason;
        edge.action = advice.verdict == Verdict::Refused ? advice.remedy : Names{advice.step};
        if (!firstTouch || judged == &m_stage || edge.action.empty()) return;
        edge.action.clear();
        edge.reason += fmt::format(" To fuse them, step back to before '{}'.", firstTouch->decision.step);
    }

    const Workbench& m_bench;
    const Stage& m_stage;
    std::size_t m_index;
    const loop::Region& m_region;
    const loop::Model& m_model;
    plan::Setting m_setting;
    Graph& m_graph;
    std::size_t m_firstNode;
    std::map<std::string, int> m_nests;
    std::map<std::string, bool> m_drivers;
    std::map<std::string, std::pair<std::size_t, bool>> m_lastUse;
};

} // namespace

Graph graphOf(const Workbench& bench, const Stage& stage, Target target) {
    Graph graph;
    for (std::size_t index = 0; index < stage.regions.size(); ++index)
        GraphViewer(bench, stage, index, target, graph).run();
    return graph;
}

} // namespace heddle::engine
