#include "loop/dependences.h"

#include <algorithm>

namespace heddle::loop {
namespace {

/// All of one statement's accesses to an array.
struct Use {
    const Statement* statement = nullptr;
    isl::map reads;
    isl::map writes;
    isl::map certainWrites;
};

std::vector<Use> usesOf(const Model& model, const std::string& array) {
    std::vector<Use> uses;
    for (const Statement& statement : model.statements)
        for (const Access& access : statement.accesses) {
            if (access.array != array) continue;
            if (uses.empty() || uses.back().statement != &statement) {
                const isl::map none = isl::map::empty(access.relation.space());
                uses.push_back({&statement, none, none, none});
            }
            Use& use = uses.back();
            isl::map& kind = access.writes ? use.writes : use.reads;
            kind = kind.unite(access.relation).coalesce();
            if (access.writes && access.certain) use.certainWrites = use.certainWrites.unite(access.relation);
        }
    return uses;
}

struct Accesses {
    isl::union_map reads;
    isl::union_map writes;
    isl::union_map certainWrites;
};

Accesses accessesTo(const Model& model, const std::string& array, const isl::union_set& instances) {
    const isl::union_map none = isl::union_map::empty(model.context);
    Accesses all{none, none, none};
    for (const Use& use : usesOf(model, array))
        all = {all.reads.unite(use.reads), all.writes.unite(use.writes),
               all.certainWrites.unite(use.certainWrites)};
    return {all.reads.intersect_domain(instances), all.writes.intersect_domain(instances),
            all.certainWrites.intersect_domain(instances)};
}

/// For each sink, the sources since the last write that certainly happens.
isl::union_flow lastSources(const Model& model, const isl::union_map& sinks, const isl::union_map& sources,
                            const Accesses& all) {
    return isl::union_access_info(sinks)
        .set_may_source(sources)
        .set_must_source(all.certainWrites)
        .set_schedule(model.sourceOrder)
        .compute_flow();
}

/// The pairs of `conflicts` whose first end runs before the second in the source.
isl::map inSourceOrder(const Model& model, const Statement& first, const Statement& second,
                       isl::map conflicts) {
    const isl::schedule_node from = leafOf(model.sourceOrder, first.name);
    const isl::schedule_node to = leafOf(model.sourceOrder, second.name);
    const isl::schedule_node fork = from.shared_ancestor(to);
    isl::map ordered = isl::map::empty(conflicts.space());
    for (const Loop& loop : loopsAbove(fork)) {
        ordered = ordered.unite(where(conflicts, loop.function(first), Order::Less, loop.function(second)));
        conflicts = where(conflicts, loop.function(first), Order::Equal, loop.function(second));
    }
    if (&first != &second && from.ancestor_child_position(fork) < to.ancestor_child_position(fork))
        ordered = ordered.unite(conflicts);
    return ordered.coalesce();
}

} // namespace

Dependences dependencesOn(const Model& model, const std::string& array) {
    Dependences dependences;
    const std::vector<Use> uses = usesOf(model, array);
    const isl::set assumed = model.assumed();
    for (const Use& first : uses)
        for (const Use& second : uses) {
            const isl::map conflicts = first.writes.apply_range(second.reads.unite(second.writes).reverse())
                                           .unite(first.reads.apply_range(second.writes.reverse()))
                                           .coalesce();
            if (conflicts.is_empty()) continue;
            const isl::map ordered = inSourceOrder(model, *first.statement, *second.statement, conflicts);
            if (!ordered.intersect_params(assumed).is_empty())
                dependences.push_back({first.statement->name, second.statement->name, array, ordered});
        }
    return dependences;
}

ValueFlow valueFlow(const Model& model, const std::string& array) {
    const Accesses all = accessesTo(model, array, model.sourceOrder.domain());
    const isl::union_flow flow = lastSources(model, all.reads, all.writes, all);
    isl::union_set toExit = isl::union_set::empty(model.context);
    if (model.arrays.at(array).readAfterwards) {
        isl::union_map overwritten = isl::union_map::empty(model.context);
        for (const Dependence& dependence : model.dependences)
            if (dependence.array == array)
                overwritten = overwritten.unite(
                    isl::union_map(dependence.relation).apply_range(all.certainWrites).intersect(all.writes));
        toExit = all.writes.subtract(overwritten).domain().coalesce();
    }
    return {flow.may_dependence(), flow.may_no_source(), toExit};
}

Dependences where(const Model& model, const Dependences& dependences, const Loop& loop, Order order) {
    Dependences kept;
    for (const Dependence& dependence : dependences) {
        const isl::map part = where(dependence.relation, loop.function(model.statement(dependence.source)),
                                    order, loop.function(model.statement(dependence.sink)));
        if (!part.is_empty()) kept.push_back({dependence.source, dependence.sink, dependence.array, part});
    }
    return kept;
}

Dependences among(const Dependences& dependences, const Names& statements) {
    Dependences kept;
    std::ranges::copy_if(dependences, std::back_inserter(kept), [&](const Dependence& dependence) {
        return contains(statements, dependence.source) && contains(statements, dependence.sink);
    });
    return kept;
}

Dependences pendingAt(const Model& model, const isl::schedule_node& node) {
    Dependences pending = among(model.dependences, statementsUnder(node));
    for (const Loop& loop : loopsAbove(node)) pending = where(model, pending, loop, Order::Equal);
    return pending;
}

isl::union_map nearestPendingAt(const Model& model, const isl::schedule_node& node) {
    const Names statements = statementsUnder(node);
    const isl::union_set instances = spacesOf(model, statements);
    isl::union_map nearest = isl::union_map::empty(model.context);
    for (const auto& [name, array] : model.arrays) {
        const Accesses all = accessesTo(model, name, instances);
        nearest =
            nearest.unite(lastSources(model, all.reads, all.writes, all).may_dependence())
                .unite(lastSources(model, all.writes, all.writes.unite(all.reads), all).may_dependence());
    }
    isl::union_map iteration = isl::union_map::empty(model.context);
    for (const std::string& name : statements)
        iteration = iteration.unite(iterationOf(model.statement(name), loopsAbove(node)));
    return nearest.intersect(iteration.apply_range(iteration.reverse())).coalesce();
}

Dependences carriedBy(const Model& model, const Loop& loop) {
    return where(model, pendingAt(model, loop.node()), loop, Order::Less);
}

bool isParallel(const Model& model, const Loop& loop) { return carriedBy(model, loop).empty(); }

std::vector<Names> orderedGroups(const std::vector<Names>& items, const Dependences& dependences) {
    const std::size_t count = items.size();
    std::map<std::string, std::size_t> itemOf;
    for (std::size_t item = 0; item < count; ++item)
        for (const std::string& statement : items[item]) itemOf[statement] = item;
    std::vector reaches(count, std::vector<bool>(count));
    for (const Dependence& dependence : dependences)
        reaches[itemOf.at(dependence.source)][itemOf.at(dependence.sink)] = true;
    for (std::size_t via = 0; via < count; ++via)
        for (std::size_t from = 0; from < count; ++from)
            for (std::size_t to = 0; reaches[from][via] && to < count; ++to)
                if (reaches[via][to]) reaches[from][to] = true;

    std::vector<Names> groups;
    std::vector<bool> placed(count);
    const std::function<void(std::size_t)> place = [&](std::size_t item) {
        for (std::size_t other = 0; other < count; ++other)
            if (!placed[other] && reaches[other][item] && !reaches[item][other]) place(other);
        Names& group = groups.emplace_back();
        for (std::size_t other = 0; other < count; ++other)
            if (other == item || (reaches[other][item] && reaches[item][other])) {
                placed[other] = true;
                group.insert(group.end(), items[other].begin(), items[other].end());
            }
    };
    for (std::size_t item = 0; item < count; ++item)
        if (!placed[item]) place(item);
    return groups;
}

} // namespace heddle::loop
