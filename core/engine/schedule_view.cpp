#include "engine/views.h"
#include "loop/dependences.h"
#include "scalar/print.h"

#include <fmt/format.h>

#include <iterator>
#include <sstream>

namespace heddle::engine {
namespace {

Span spanOver(const loop::Model& model, const loop::Names& statements) {
    Span all = model.statement(statements.front()).where;
    for (const std::string& name : statements) {
        const Span& one = model.statement(name).where;
        const std::uint32_t end = std::max(all.end, one.end);
        if (one.begin < all.begin) all = one;
        all.end = end;
    }
    return all;
}

/// A statement's instances, with its counters' names on the dimensions.
isl::set namedSpace(const loop::Statement& statement) {
    isl_set* space = isl::set::universe(statement.domain.space()).release();
    for (unsigned at = 0; at < statement.counters.size(); ++at)
        space = isl_set_set_dim_name(space, isl_dim_set, at, statement.counters[at].c_str());
    return isl::manage(space);
}

class TreeViewer {
public:
    TreeViewer(const loop::Model& model, const Source& source) : m_model(model), m_source(source) {}

    ScheduleNode domain(const isl::schedule_node& top) const {
        ScheduleNode view = covering("domain", top);
        isl::union_set instances = isl::union_set::empty(top.ctx());
        for (const loop::Statement& statement : m_model.statements)
            instances = instances.unite(namedSpace(statement).intersect(statement.domain));
        view.islText = loop::islText(instances);
        view.children.push_back(viewOf(top, m_model.dependences));
        return view;
    }

private:
    ScheduleNode covering(const char* kind, const isl::schedule_node& node) const {
        ScheduleNode view{.kind = kind, .statements = loop::statementsUnder(node)};
        view.label = fmt::to_string(fmt::join(view.statements, ", "));
        view.where = spanOver(m_model, view.statements);
        return view;
    }

    ScheduleNode viewOf(const isl::schedule_node& node, const loop::Dependences& pending) const {
        if (const std::optional<loop::Loop> loop = loop::Loop::at(node)) return band(*loop, pending);
        if (!node.has_children()) {
            ScheduleNode leaf = covering("leaf", node);
            const loop::Statement& statement = m_model.statement(leaf.statements.front());
            leaf.subject = statement.name;
            leaf.label = statement.name + ": " + textOf(statement, m_source);
            leaf.islText = loop::islText(namedSpace(statement).intersect(statement.domain));
            return leaf;
        }
        ScheduleNode sequence = covering("sequence", node);
        sequence.label.clear();
        for (const isl::schedule_node& part : loop::partsOf(node)) {
            ScheduleNode filter = covering("filter", part);
            filter.islText = loop::islText(part.parent().as<isl::schedule_node_filter>().filter());
            filter.children.push_back(viewOf(part, loop::among(pending, filter.statements)));
            sequence.children.push_back(std::move(filter));
        }
        return sequence;
    }

    ScheduleNode band(const loop::Loop& loop, const loop::Dependences& pending) const {
        ScheduleNode view = covering("band", loop.node());
        const loop::LoopInfo& info = loop.info();
        view.label = loop.counter();
        view.subject = loop.name();
        view.islText = loop::islText(loop.node().child(0).as<isl::schedule_node_band>().partial_schedule());
        if (info.kind != loop::LoopKind::Sequential)
            view.badges.push_back(describe(info));
        else if (where(m_model, pending, loop, loop::Order::Less).empty())
            view.badges.emplace_back("independent");
        if (info.tileSize != 0) view.badges.push_back(fmt::format("by {}", info.tileSize));
        if (info.descends) view.badges.emplace_back("downwards");
        for (const loop::Staging& staging : info.stagings)
            view.badges.push_back((staging.shared ? "shares " : "stages ") + staging.array);
        view.children.push_back(viewOf(loop.body(), where(m_model, pending, loop, loop::Order::Equal)));
        return view;
    }

    const loop::Model& m_model;
    const Source& m_source;
};

} // namespace

ScheduleNode treeOf(const loop::Region& region, const Source& source) {
    return TreeViewer(*region.model, source).domain(loop::topOf(region.schedule));
}

std::string textOf(const loop::Statement& statement, const Source& source) {
    if (const auto* assign = statement.body.front().as<scalar::Assign>(); assign && statement.added)
        return scalar::ExprPrinter().assignment(assign->target, assign->value) + ';';
    std::istringstream words(
        source.text.value_or("").substr(statement.where.begin, statement.where.end - statement.where.begin));
    return fmt::to_string(
        fmt::join(std::vector<std::string>(std::istream_iterator<std::string>(words), {}), " "));
}

} // namespace heddle::engine
