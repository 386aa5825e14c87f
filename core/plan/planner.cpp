#include "plan/planner.h"

namespace heddle::plan {

loop::Loop Planner::loopAt(const LoopName& name) const {
    const std::optional<loop::Loop> found = loop::findLoop(m_region.schedule, name.statement, name.counter);
    if (!found) throw CompilerBug("the optimiser lost the loop " + name.text());
    return *found;
}

bool Planner::attempt(const std::string& step, const std::string& reason) {
    const Step parsed = parseStep(step);
    const steps::Outcome outcome = steps::apply(m_region, parsed, m_setting.target);
    if (const auto* refusal = std::get_if<Refusal>(&outcome)) {
        record(steps::decisionOn(parsed, Verdict::Refused, *refusal));
        return false;
    }
    accept(parsed, std::get<loop::Region>(outcome), reason);
    return true;
}

bool Planner::attemptQuietly(const std::string& step, const std::string& reason) {
    const bool applied = attempt(step, reason);
    if (!applied) m_plan.decisions.pop_back();
    return applied;
}

std::optional<loop::Region> Planner::preview(const std::string& step) const {
    const steps::Outcome outcome = steps::apply(m_region, parseStep(step), m_setting.target);
    const auto* result = std::get_if<loop::Region>(&outcome);
    return result ? std::optional(*result) : std::nullopt;
}

void Planner::accept(const Step& step, const loop::Region& result, const std::string& reason) {
    m_region = result;
    m_plan.states.push_back(result);
    record(steps::decisionOn(step, Verdict::Applied, {reason}));
}

void Planner::decline(const std::string& step, const std::string& reason) {
    record(steps::decisionOn(parseStep(step), Verdict::Declined, {reason}));
}

LoopName Planner::outside(const LoopName& name, std::size_t levels) const {
    const std::vector<loop::Loop> above = loop::loopsAbove(loopAt(name).node());
    return {name.statement, above.at(above.size() - levels).info().names.at(name.statement)};
}

std::vector<LoopName> Planner::loopsIn(const std::optional<LoopName>& parent) const {
    std::vector<LoopName> loops;
    for (const isl::schedule_node& part :
         loop::partsOf(parent ? loopAt(*parent).body() : loop::topOf(m_region.schedule)))
        if (const std::optional<loop::Loop> loop = loop::Loop::at(part)) loops.emplace_back(*loop);
    return loops;
}

std::string listed(const std::vector<LoopName>& loops) {
    std::string words;
    for (const LoopName& loop : loops) words += ' ' + loop.text();
    return words;
}

} // namespace heddle::plan
