#include "loop/tree.h"

#include <algorithm>

namespace heddle::loop {
namespace {

isl::id markFor(isl::ctx context, LoopInfo info) {
    auto* owned = new LoopInfo(std::move(info));
    const auto release = [](void* held) { delete static_cast<LoopInfo*>(held); };
    return isl::manage(isl_id_set_free_user(isl_id_alloc(context.get(), "loop", owned), release));
}

bool isSequence(const isl::schedule_node& node) { return node.isa<isl::schedule_node_sequence>(); }

Names statementsAt(const isl::schedule_node& node) {
    Names names;
    isl::manage(isl_schedule_node_get_universe_domain(node.get())).foreach_set([&](const isl::set& set) {
        names.push_back(tupleName(set));
    });
    return names;
}

isl::schedule_node removeNode(const isl::schedule_node& node) {
    return isl::manage(isl_schedule_node_delete(node.copy()));
}

/// Follows the first, or the given, statement down to its leaf.
isl::schedule_node descend(isl::schedule_node node, const std::string* statement) {
    while (node.has_children()) {
        int child = 0;
        while (statement && isSequence(node) &&
               !contains(statementsAt(node.child(child).child(0)), *statement))
            ++child;
        node = node.child(child);
    }
    return node;
}

} // namespace

std::string describe(const LoopInfo& info) {
    const char axis = static_cast<char>('x' + info.axis);
    switch (info.kind) {
    case LoopKind::Parallel: return "parallel";
    case LoopKind::Vector: return "vector";
    case LoopKind::Unrolled: return "unrolled";
    case LoopKind::Block: return std::string("block ") + axis;
    case LoopKind::Thread: return std::string("thread ") + axis;
    default: return {};
    }
}

isl::pw_aff functionOn(const isl::union_pw_aff& member, const Statement& statement) {
    return isl::manage(isl_union_pw_aff_extract_pw_aff(
        member.get(), statement.domain.space().add_unnamed_tuple(1).release()));
}

Loop Loop::of(const isl::schedule_node& node) {
    invariant(node.isa<isl::schedule_node_mark>(), "a loop");
    return Loop(node);
}

std::optional<Loop> Loop::at(const isl::schedule_node& node) {
    if (!node.isa<isl::schedule_node_mark>()) return std::nullopt;
    return Loop(node);
}

const LoopInfo& Loop::info() const {
    // The tree keeps the id, and so its information, alive.
    const isl::id mark = isl::manage(isl_schedule_node_mark_get_id(m_mark.get()));
    return *static_cast<const LoopInfo*>(isl_id_get_user(mark.get()));
}

isl::pw_aff Loop::function(const Statement& statement) const {
    return functionOn(m_mark.child(0).as<isl::schedule_node_band>().partial_schedule().at(0), statement);
}

LoopHeader Loop::header(const Model& model) const {
    LoopHeader header{info(), {}};
    header.info.names.clear();
    for (const std::string& name : statementsAt(m_mark)) {
        header.info.names[name] = info().names.at(name);
        header.functions[name] = function(model.statement(name));
    }
    return header;
}

std::string Loop::firstStatement() const { return statementsAt(descend(m_mark, nullptr)).front(); }

std::string Loop::counter() const { return info().names.at(firstStatement()); }

std::string Loop::name() const { return firstStatement() + '.' + counter(); }

isl::schedule_node Loop::remove() const { return removeNode(removeNode(m_mark)); }

Loop Loop::with(LoopInfo info) const {
    return Loop(removeNode(m_mark).insert_mark(markFor(m_mark.ctx(), std::move(info))));
}

Loop insertLoop(const isl::schedule_node& node, const LoopHeader& header) {
    isl::union_pw_aff all;
    for (const std::string& name : statementsAt(node)) {
        const isl::union_pw_aff one = header.functions.at(name);
        all = all.is_null() ? one : all.union_add(one);
    }
    return Loop(node.insert_partial_schedule(isl::multi_union_pw_aff(all))
                    .insert_mark(markFor(node.ctx(), header.info)));
}

isl::schedule_node split(const Model& model, const isl::schedule_node& node,
                         const std::vector<Names>& groups) {
    isl::union_set_list filters(node.ctx(), static_cast<int>(groups.size()));
    for (const Names& group : groups) filters = filters.add(spacesOf(model, group));
    return node.insert_sequence(filters);
}

isl::schedule finish(const isl::schedule_node& node) {
    const auto flatten = [](isl::schedule_node at) {
        if (!isSequence(at)) return at;
        for (int child = static_cast<int>(at.n_children()) - 1; child >= 0; --child)
            if (isSequence(at.child(child).child(0)))
                at = isl::manage(isl_schedule_node_sequence_splice_child(at.release(), child));
        return at;
    };
    return node.root().map_descendant_bottom_up(flatten).schedule();
}

isl::union_set spacesOf(const Model& model, const Names& statements) {
    isl::union_set spaces = isl::union_set::empty(model.statement(statements.at(0)).domain.ctx());
    for (const std::string& name : statements)
        spaces = spaces.unite(isl::set::universe(model.statement(name).domain.space()));
    return spaces;
}

isl::schedule_node topOf(const isl::schedule& schedule) { return schedule.root().child(0); }

std::vector<isl::schedule_node> partsOf(const isl::schedule_node& node) {
    if (!isSequence(node)) return {node};
    std::vector<isl::schedule_node> parts;
    parts.reserve(node.n_children());
    for (int child = 0; child < static_cast<int>(node.n_children()); ++child)
        parts.push_back(node.child(child).child(0));
    return parts;
}

Names statementsUnder(const isl::schedule_node& node) {
    Names names;
    node.foreach_descendant_top_down([&](const isl::schedule_node& at) {
        if (!at.has_children()) std::ranges::move(statementsAt(at), std::back_inserter(names));
        return true;
    });
    return names;
}

std::vector<Loop> loopsAbove(const isl::schedule_node& node) {
    std::vector<Loop> loops;
    node.foreach_ancestor_top_down([&](const isl::schedule_node& at) {
        if (const std::optional<Loop> loop = Loop::at(at)) loops.push_back(*loop);
    });
    return loops;
}

std::vector<Loop> loopsUnder(const isl::schedule_node& node) {
    std::vector<Loop> loops;
    node.foreach_descendant_top_down([&](const isl::schedule_node& at) {
        if (const std::optional<Loop> loop = Loop::at(at)) loops.push_back(*loop);
        return true;
    });
    return loops;
}

std::vector<Loop> perfectNest(const Loop& outermost) {
    std::vector<Loop> nest{outermost};
    while (const std::optional<Loop> inner = nest.back().inner()) nest.push_back(*inner);
    return nest;
}

isl::schedule_node leafOf(const isl::schedule& schedule, const std::string& statement) {
    return descend(topOf(schedule), &statement);
}

std::vector<Loop> loopsAround(const isl::schedule& schedule, const std::string& statement) {
    return loopsAbove(leafOf(schedule, statement));
}

std::vector<Loop> loopsAroundAll(const isl::schedule& schedule, const Names& statements) {
    if (statements.empty()) return {};
    isl::schedule_node fork = leafOf(schedule, statements.front());
    for (const std::string& statement : statements) fork = fork.shared_ancestor(leafOf(schedule, statement));
    return loopsAbove(fork);
}

std::optional<Loop> findLoop(const isl::schedule& schedule, const std::string& statement,
                             const std::string& counter) {
    for (const Loop& loop : loopsAround(schedule, statement))
        if (loop.info().names.at(statement) == counter) return loop;
    return std::nullopt;
}

isl::map iterationOf(const Statement& statement, const std::vector<Loop>& loops) {
    std::vector<isl::pw_aff> functions;
    functions.reserve(loops.size());
    for (const Loop& loop : loops) functions.push_back(loop.function(statement));
    return graphOf(statement.domain, functions);
}

bool contains(const Names& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

bool hasKind(const std::vector<Loop>& loops, LoopKind kind) {
    return std::ranges::any_of(loops, [&](const Loop& loop) { return loop.info().kind == kind; });
}

} // namespace heddle::loop
