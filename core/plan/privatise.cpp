#include "loop/dependences.h"
#include "loop/footprint.h"
#include "plan/passes.h"

#include <algorithm>

namespace heddle::plan {
namespace {

/// Whether the loop sets the same elements afresh in every iteration, as a temporary's user does.
bool looksTemporary(const loop::Model& model, const loop::Loop& loop, const std::string& array) {
    for (const std::string& name : loop::statementsUnder(loop.node())) {
        const loop::Statement& statement = model.statement(name);
        const auto first = std::ranges::find(statement.accesses, array, &loop::Access::array);
        if (first != statement.accesses.end())
            return first->writes && motionOf(statement, *first, loop).kind == loop::Motion::Still;
    }
    return false;
}

void privatiseIn(Planner& planner, const LoopName& name) {
    for (const LoopName& inner : planner.loopsIn(name)) privatiseIn(planner, inner);

    std::set<std::string> conflicts;
    for (const loop::Dependence& carried : carriedBy(planner.model(), planner.loopAt(name)))
        conflicts.insert(carried.array);
    const auto temporary = [&](const std::string& array) {
        return looksTemporary(planner.model(), planner.loopAt(name), array);
    };
    // Copies of a whole array are worth their memory only if they free the loop.
    const bool frees = std::ranges::all_of(conflicts, temporary);
    for (const std::string& array : conflicts)
        if (frees || (planner.model().arrays.at(array).extents.empty() && temporary(array)))
            planner.attempt(
                fmt::format("privatise {} {}", name.text(), array),
                fmt::format("Each iteration of {} sets {} before reading it, so with a copy each they no "
                            "longer wait for one another over it.",
                            name.counter, array));
}

} // namespace

void privatiseTemporaries(Planner& planner) {
    for (const LoopName& nest : planner.loopsIn(std::nullopt)) privatiseIn(planner, nest);
}

void contractTemporaries(Planner& planner) {
    const loop::Region region = planner.region();
    for (const auto& [name, array] : region.model->arrays) {
        if (array.temporary || array.readAfterwards || array.extents.empty()) continue;
        const loop::Names users = region.model->usersOf(name);
        const std::vector<loop::Loop> shared = loop::loopsAroundAll(region.schedule, users);
        if (users.size() < 2 || shared.empty() ||
            std::ranges::count(carriedBy(*region.model, shared.front()), name, &loop::Dependence::array) != 0)
            continue;
        planner.attempt("contract " + name,
                        fmt::format("Each value of {} is used in the iteration of {} that makes it, so "
                                    "the array need not exist as a whole.",
                                    name, shared.front().counter()));
    }
}

} // namespace heddle::plan
