#include "loop/dependences.h"
#include "steps/kinds.h"

#include <algorithm>
#include <utility>

namespace heddle::steps {

using loop::Names;

namespace {

/// What has to run before the chosen statements, those, and the rest.
std::vector<Names> aroundChosen(const Names& all, const Names& chosen, const loop::Dependences& pending) {
    std::vector<Names> items;
    bool placed = false;
    for (const std::string& statement : all)
        if (!loop::contains(chosen, statement))
            items.push_back({statement});
        else if (!std::exchange(placed, true))
            items.push_back(chosen);
    const auto isChosen = [&](const Names& group) { return loop::contains(group, chosen.front()); };
    std::vector<Names> ordered = loop::orderedGroups(items, pending);
    // On a cycle no order is legal, and the written one gives the clearest witness.
    if (std::ranges::find_if(ordered, isChosen)->size() != chosen.size()) ordered = items;

    std::vector<Names> groups{{}, chosen, {}};
    std::size_t side = 0;
    for (const Names& group : ordered)
        if (isChosen(group))
            side = 2;
        else
            groups[side].insert(groups[side].end(), group.begin(), group.end());
    std::erase_if(groups, std::mem_fn(&Names::empty));
    return groups;
}

loop::Region distribute(const loop::Region& region, const Arguments& arguments) {
    const loop::Loop& whole = arguments.loops.front();
    const Names all = loop::statementsUnder(whole.node());
    const loop::Dependences pending = loop::pendingAt(*region.model, whole.node());
    Names chosen;
    for (const std::string& statement : arguments.statements) {
        if (!loop::contains(all, statement)) refuse("{} is not in the loop", statement);
        if (!loop::contains(chosen, statement)) chosen.push_back(statement);
    }
    std::vector<Names> singles;
    for (const std::string& statement : all) singles.push_back({statement});
    std::vector<Names> groups =
        chosen.empty() ? loop::orderedGroups(singles, pending) : aroundChosen(all, chosen, pending);
    if (groups.size() == 1 && chosen.empty()) groups = singles;
    if (groups.size() == 1) refuse("the loop holds nothing else");
    return {region.model, loop::finish(loop::split(*region.model, whole.node(), groups))};
}

std::vector<std::string> offer(const Subject& subject) {
    const std::vector<loop::Loop> loops = subject.loop
                                              ? std::vector{*subject.loop}
                                              : loop::loopsAround(subject.region.schedule, subject.statement);
    std::vector<std::string> offers;
    for (const loop::Loop& loop : loops)
        if (loop::statementsUnder(loop.node()).size() > 1)
            offers.push_back(subject.loop ? loop.name() : loop.name() + ' ' + subject.statement);
    return offers;
}

} // namespace

StepKind distributeStep() {
    return {.name = "distribute",
            .parameters = {{Parameter::Loop}, {Parameter::Statement, 0, 1000}},
            .help =
                "Split a loop into as many copies as its dependences allow. With statements, give just those "
                "a copy of their own.",
            .example = "distribute S0.i S1",
            .apply = distribute,
            .offer = offer};
}

} // namespace heddle::steps
