#include "steps/apply.h"

#include "loop/legality.h"
#include "steps/table.h"

#include <algorithm>

namespace heddle::steps {
namespace {

using Remedies = std::vector<std::pair<Recipe, std::string>>;

/// "fuse S0 and S1"
std::string asPhrase(const Step& step) {
    const auto isPlain = [](const Argument& word) { return word.value.empty(); };
    const bool pair = step.arguments.size() == 2 && std::ranges::all_of(step.arguments, isPlain) &&
                      kindOf(step).parameters.front().least == 2;
    return pair ? fmt::format("{} {} and {}", step.name, step.arguments[0].name, step.arguments[1].name)
                : toText(step);
}

Outcome rewriteAndJudge(const loop::Region& region, const Step& step, Target target) {
    const StepKind& kind = kindOf(step);
    const Arguments arguments = bindArguments(region, step, target);
    if (kind.onlyOn.value_or(target) != target) return Refusal{"it needs the CUDA target"};
    try {
        loop::Region proposed = kind.apply(region, arguments);
        if (std::optional<Refusal> fault = findFault(proposed, region)) return *fault;
        return proposed;
    } catch (const Refused& refused) {
        return refused.refusal;
    } catch (const isl::exception&) {
        if (!loop::budgetSpent(region.schedule.ctx())) throw;
        loop::renewBudget(region.schedule.ctx());
        return Refusal{"checking it takes more work than isl is allowed"};
    }
}

/// What can help any step on loops: a copy of the variable in the way, or a nest to itself.
Remedies commonRemedies(const Refusal& refusal, const Arguments& arguments, const Step& step) {
    Remedies remedies;
    if (arguments.loops.empty()) return remedies;
    std::vector<loop::Loop> loops = arguments.loops;
    std::ranges::sort(loops, {}, [](const loop::Loop& loop) { return loop.node().tree_depth(); });
    if (refusal.witness && step.name != "privatise") {
        const std::string array = refusal.witness->element.substr(0, refusal.witness->element.find('['));
        remedies.emplace_back(Recipe{{"privatise", {{loops.back().name()}, {array}}}, step},
                              fmt::format("Giving each iteration its own {}", array));
    }
    if (step.name == "distribute") return remedies;
    const std::string statement = statementIn(step.arguments.front().name);
    const auto outermost = loops.front().info().names.find(statement);
    if (outermost != loops.front().info().names.end())
        remedies.emplace_back(
            Recipe{{"distribute", {{statement + '.' + outermost->second}, {statement}}}, step},
            fmt::format("Giving {} a nest of its own", statement));
    return remedies;
}

bool works(const loop::Region& region, const Recipe& recipe, Target target) {
    try {
        return std::holds_alternative<loop::Region>(steps::apply(region, recipe, target));
    } catch (const Error&) {
        // The first steps took away a loop that a later one names.
        return false;
    }
}

} // namespace

Outcome apply(const loop::Region& region, const Step& step, Target target) {
    loop::renewBudget(region.schedule.ctx());
    Outcome outcome = rewriteAndJudge(region, step, target);
    if (auto* refusal = std::get_if<Refusal>(&outcome))
        refusal->reason = fmt::format("Cannot {}: {}.", asPhrase(step), refusal->reason);
    return outcome;
}

Outcome apply(loop::Region region, const Recipe& recipe, Target target) {
    for (const Step& step : recipe) {
        Outcome outcome = steps::apply(region, step, target);
        if (std::holds_alternative<Refusal>(outcome)) return outcome;
        region = std::get<loop::Region>(outcome);
    }
    return region;
}

void addRemedy(Refusal& refusal, const loop::Region& region, const Step& step, Target target) {
    const StepKind& kind = kindOf(step);
    const Arguments arguments = bindArguments(region, step, target);
    const Remedies remedies =
        kind.remedies ? kind.remedies(region, arguments, step) : commonRemedies(refusal, arguments, step);
    for (const auto& [recipe, deed] : remedies) {
        if (!works(region, recipe, target)) continue;
        refusal.reason += fmt::format(" {} makes it legal.", deed);
        for (const Step& part : recipe) refusal.remedy.push_back(toText(part));
        return;
    }
}

std::size_t regionOf(const std::vector<loop::Region>& regions, const Step& step) {
    for (const Argument& word : step.arguments)
        for (std::size_t at = 0; at < regions.size(); ++at)
            if (regions[at].model->find(statementIn(word.name))) return at;
    for (std::size_t at = regions.size(); at-- > 0;)
        if (!step.arguments.empty() && regions[at].model->arrays.contains(step.arguments.front().name))
            return at;
    return 0;
}

Decision decisionOn(const Step& step, Verdict verdict, const Refusal& why) {
    const auto word = [&](std::size_t at) {
        return at < step.arguments.size() ? step.arguments[at].name : "";
    };
    return {step.name, word(0), word(1), toText(step), verdict, why.reason, why.witness, why.remedy};
}

} // namespace heddle::steps
