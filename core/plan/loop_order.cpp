#include "plan/loop_order.h"

#include "loop/dependences.h"

#include <algorithm>

namespace heddle::plan {

std::vector<Candidate> survey(const Planner& planner, const LoopName& outermost) {
    const loop::Model& model = planner.model();
    const loop::Loop first = planner.loopAt(outermost);
    const loop::Dependences pending = pendingAt(model, first.node());
    std::vector<Candidate> nest;
    for (const loop::Loop& member : perfectNest(first)) {
        const bool free = where(model, pending, member, loop::Order::Less).empty() &&
                          where(model, pending, member, loop::Order::Greater).empty();
        nest.push_back({member, cost::tripsOf(model, member, planner.setting().sizes),
                        cost::stridesAlong(model, member, planner.setting().sizes), free});
    }
    return nest;
}

bool putInOrder(Planner& planner, const std::vector<LoopName>& order, const std::string& reason) {
    const auto depthOf = [&](const LoopName& name) { return planner.loopAt(name).node().tree_depth(); };
    std::vector<LoopName> present = order;
    std::ranges::sort(present, {}, depthOf);
    std::vector<LoopName> moved;
    for (std::size_t at = 0; at < order.size(); ++at)
        if (order[at] != present[at]) moved.push_back(order[at]);
    if (moved.size() == 2) return planner.attempt("interchange" + listed({moved[1], moved[0]}), reason);
    return moved.empty() || planner.attempt("reorder" + listed(moved), reason);
}

std::optional<cost::Contraction> soleContraction(const Planner& planner, const LoopName& outermost) {
    const loop::Loop nest = planner.loopAt(outermost);
    if (loop::statementsUnder(nest.node()).size() != 1) return std::nullopt;
    return cost::contractionIn(planner.model(), nest, planner.setting().sizes);
}

std::vector<LoopName> loopsNamed(const cost::Contraction& contraction, const loop::Names& counters) {
    std::vector<LoopName> loops;
    loops.reserve(counters.size());
    for (const std::string& counter : counters) loops.emplace_back(contraction.statement, counter);
    return loops;
}

} // namespace heddle::plan
