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

} // namespace heddle::plan
