#include "plan/fusion.h"

#include "cost/locality.h"
#include "loop/dependences.h"
#include "plan/passes.h"
#include "snapshot/figures.h"
#include "steps/fusion/fuse.h"

#include <fmt/format.h>

#include <algorithm>

namespace heddle::plan {

using loop::Loop;

namespace {

/// Says so if the fused loop has lost parallelism.
std::string objectionTo(const loop::Region& before, const std::pair<Loop, Loop>& loops,
                        const loop::Region& after) {
    const auto& [first, second] = loops;
    const bool firstFree = isParallel(*before.model, first);
    if (!firstFree && !isParallel(*before.model, second)) return {};
    const std::size_t depth = loop::loopsAbove(first.node()).size();
    const loop::Dependences carried =
        carriedBy(*after.model, loop::loopsAround(after.schedule, first.firstStatement()).at(depth));
    if (carried.empty()) return {};
    return fmt::format("{} is parallel, and the fused loop would not be, because of {}",
                       (firstFree ? first : second).name(), carried.front().array);
}

/// How many parallel loops are perfectly nested from this one in.
std::size_t parallelDepth(const loop::Model& model, const Loop& loop) {
    const std::vector<Loop> nest = perfectNest(loop);
    const auto end =
        std::ranges::find_if_not(nest, [&](const Loop& member) { return isParallel(model, member); });
    return static_cast<std::size_t>(end - nest.begin());
}

bool shareAnArray(const loop::Model& model, const Loop& first, const Loop& second) {
    std::set<std::string> arrays;
    for (const std::string& name : loop::statementsUnder(first.node()))
        for (const loop::Access& access : model.statement(name).accesses) arrays.insert(access.array);
    return std::ranges::any_of(loop::statementsUnder(second.node()), [&](const std::string& name) {
        return std::ranges::any_of(model.statement(name).accesses,
                                   [&](const loop::Access& access) { return arrays.contains(access.array); });
    });
}

/// The statement to name a nest by: the first, or the last, of those that are deepest.
std::string spokesmanOf(const loop::Model& model, const Loop& nest, bool last) {
    loop::Names statements = loop::statementsUnder(nest.node());
    if (last) std::ranges::reverse(statements);
    return *std::ranges::max_element(
        statements, {}, [&](const std::string& name) { return model.statement(name).counters.size(); });
}

void fuseAmong(Planner& planner, const std::optional<LoopName>& parent) {
    // How far back to look for a partner, which keeps long pipelines from taking quadratic time.
    constexpr std::size_t reach = 4;
    for (const LoopName& name : planner.loopsIn(parent)) {
        const std::vector<LoopName> nests = planner.loopsIn(parent);
        const Loop own = planner.loopAt(name);
        const auto position = static_cast<std::size_t>(
            std::ranges::find_if(nests, [&](const LoopName& nest) { return planner.loopAt(nest) == own; }) -
            nests.begin());
        for (std::size_t back = 1; back <= std::min(position, reach); ++back) {
            const Loop other = planner.loopAt(nests[position - back]);
            if (!shareAnArray(planner.model(), other, own)) continue;
            const FusionAdvice advice =
                adviseFusion(planner.region(), spokesmanOf(planner.model(), other, true),
                             spokesmanOf(planner.model(), own, false), planner.setting());
            if (advice.fused) {
                planner.accept(parseStep(advice.decision.step), *advice.fused, advice.decision.reason);
                break;
            }
            planner.record(advice.decision);
        }
    }
    for (const LoopName& nest : planner.loopsIn(parent)) fuseAmong(planner, nest);
}

} // namespace

FusionAdvice adviseFusion(const loop::Region& region, const std::string& first, const std::string& second,
                          const Setting& setting) {
    const loop::Model& model = *region.model;
    Step step{"fuse", {{first}, {second}}};
    const auto decline = [&](const std::string& why) {
        return FusionAdvice{
            steps::decisionOn(step, Verdict::Declined,
                              {fmt::format("Fusing {} and {} is legal, but {}.", first, second, why)})};
    };
    steps::Outcome outcome = steps::apply(region, step, setting.target);
    if (auto* refusal = std::get_if<Refusal>(&outcome)) {
        steps::addRemedy(*refusal, region, step, setting.target);
        return {steps::decisionOn(step, Verdict::Refused, *refusal)};
    }
    loop::Region fused = std::get<loop::Region>(outcome);
    const auto loops = steps::loopsToFuse(region.schedule, first, second);
    if (!loops) throw CompilerBug("fused without loops");

    for (const Loop& nest : {loops->first, loops->second})
        if (const auto contraction = cost::contractionIn(model, nest, setting.sizes))
            return decline(
                fmt::format("{} reuses its operands like a matrix product, and gains more from tiles in a "
                            "nest of its own",
                            contraction->statement));
    if (const std::string objection = objectionTo(region, *loops, fused); !objection.empty())
        return decline(objection);
    const cost::SharedData reused = cost::reuseBetween(model, loops->first, loops->second, setting.sizes);
    const auto bytesOf = [&](const Loop& nest) {
        const loop::Names statements = loop::statementsUnder(nest.node());
        return cost::sharedData(model, statements, statements, setting.sizes).bytes;
    };
    const double smaller = std::min(bytesOf(loops->first), bytesOf(loops->second));
    if (reused.bytes * 8 < smaller)
        return decline(fmt::format("they touch only {} of their {} at about the same time",
                                   formatBytes(reused.bytes), formatBytes(smaller)));

    std::size_t depth = 1;
    while (const auto inner = steps::loopsToFuse(fused.schedule, first, second)) {
        outcome = steps::apply(fused, step, setting.target);
        const auto* deeper = std::get_if<loop::Region>(&outcome);
        if (!deeper || !objectionTo(fused, *inner, *deeper).empty()) break;
        fused = *deeper;
        ++depth;
    }
    if (setting.target == Target::Cuda) {
        const std::size_t apart =
            std::max(parallelDepth(model, loops->first), parallelDepth(model, loops->second));
        const std::size_t together = parallelDepth(
            model, loop::loopsAround(fused.schedule, first).at(loop::loopsAbove(loops->first.node()).size()));
        if (together < apart)
            return decline(fmt::format(
                "one kernel could spread only {} of {} parallel loops over its threads", together, apart));
    }
    if (depth > 1) step.arguments.push_back({"depth", std::to_string(depth)});
    return {steps::decisionOn(
                step, Verdict::Applied,
                {fmt::format("{} and {} both touch {} of {}. Fused, that passes through memory once.", first,
                             second, formatBytes(reused.bytes), fmt::join(reused.arrays, ", "))}),
            fused};
}

void fuseNests(Planner& planner) { fuseAmong(planner, std::nullopt); }

} // namespace heddle::plan
