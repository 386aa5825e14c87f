#include "steps/fusion/fuse.h"
#include "loop/dependences.h"
#include "loop/legality.h"
#include "steps/kinds.h"

#include <algorithm>
#include <fmt/format.h>

namespace heddle::steps {

using loop::Loop;
using loop::Names;

namespace {

constexpr long largestShift = 64;

std::pair<Loop, Loop> requireLoops(const loop::Region& region, const Names& statements) {
    const auto loops = loopsToFuse(region.schedule, statements[0], statements[1]);
    if (!loops) refuse("they have no loops left that they do not share");
    return *loops;
}

/// The parts of the sequence, with the two loops as one group. What lies between them goes in front,
/// unless it depends on the first.
std::vector<Names> regrouped(const loop::Model& model, const Loop& first, const Loop& second) {
    const isl::schedule_node sequence = first.node().ancestor(2);
    const loop::Dependences pending = loop::pendingAt(model, sequence);
    Names both = loop::statementsUnder(first.node());
    Names later = both;
    std::ranges::move(loop::statementsUnder(second.node()), std::back_inserter(both));
    std::vector<Names> before;
    std::vector<Names> after;
    bool passed = false;
    for (const isl::schedule_node& part : loop::partsOf(sequence)) {
        passed = passed || part.is_equal(second.node());
        if (part.is_equal(first.node()) || part.is_equal(second.node())) continue;
        const Names own = loop::statementsUnder(part);
        const bool follows =
            passed || std::ranges::any_of(pending, [&](const loop::Dependence& dependence) {
                return loop::contains(later, dependence.source) && loop::contains(own, dependence.sink);
            });
        (follows ? after : before).push_back(own);
        if (follows) later.insert(later.end(), own.begin(), own.end());
    }
    before.push_back(both);
    before.insert(before.end(), after.begin(), after.end());
    return before;
}

loop::Region fuseOnce(const loop::Region& region, const Names& statements, long shift) {
    const loop::Model& model = *region.model;
    const auto [first, second] = requireLoops(region, statements);
    loop::LoopHeader fused = first.header(model);
    loop::LoopHeader other = second.header(model);
    fused.info.names.merge(other.info.names);
    for (const auto& [statement, function] : other.functions)
        fused.functions[statement] = function.add_constant(shift);
    if (shift != 0 || fused.info.extent != other.info.extent) fused.info.extent = 0;

    const std::vector<Names> groups = regrouped(model, first, second);
    const auto firstPart = static_cast<int>(first.node().parent().child_position());
    const auto secondPart = static_cast<int>(second.node().parent().child_position());
    isl::schedule_node node = first.node().ancestor(2);
    for (const int part : {firstPart, secondPart})
        node = Loop::of(node.child(part).child(0)).remove().ancestor(2);
    if (groups.size() > 1) {
        const auto group = std::ranges::find_if(
            groups, [&](const Names& names) { return loop::contains(names, statements[0]); });
        node = loop::split(model, node, groups).child(static_cast<int>(group - groups.begin())).child(0);
    }
    const loop::Region result{region.model, loop::finish(insertLoop(node, fused).node())};

    const bool alike = fused.info.kind == other.info.kind && fused.info.axis == other.info.axis &&
                       fused.info.stagings == other.info.stagings &&
                       (fused.info.extent != 0 || first.info().extent + second.info().extent == 0 ||
                        fused.info.kind == loop::LoopKind::Sequential);
    if (alike) return result;
    // A broken dependence is the deeper reason.
    if (const std::optional<Refusal> broken = findBrokenDependence(result)) throw Refused{*broken};
    refuse("{} and {} have been set to run in different ways; fuse them before that", first.name(),
           second.name());
}

std::vector<long> shiftsOf(const Arguments& arguments) {
    const auto given = arguments.options.find("shift");
    std::vector<long> shifts = given == arguments.options.end() ? std::vector<long>{0} : given->second;
    if (const auto depth = arguments.options.find("depth"); depth != arguments.options.end()) {
        if (depth->second.front() < std::ssize(shifts))
            throw Error(Problem::InvalidInput, "the depth is at least 1, and at least the number of shifts");
        shifts.resize(static_cast<std::size_t>(depth->second.front()));
    }
    return shifts;
}

loop::Region fuse(const loop::Region& region, const Arguments& arguments) {
    loop::Region fused = region;
    for (const long shift : shiftsOf(arguments)) fused = fuseOnce(fused, arguments.statements, shift);
    return fused;
}

/// How far the second loop has to lag for no dependence to point backwards.
std::optional<long> neededShift(const loop::Model& model, const Loop& first, const Loop& second) {
    const Names producers = loop::statementsUnder(first.node());
    const Names consumers = loop::statementsUnder(second.node());
    long shift = 0;
    for (const loop::Dependence& dependence : loop::pendingAt(model, first.node().ancestor(2))) {
        if (!loop::contains(producers, dependence.source) || !loop::contains(consumers, dependence.sink))
            continue;
        const isl::val lead =
            dependence.relation.apply_domain(iterationOf(model.statement(dependence.source), {first}))
                .apply_range(iterationOf(model.statement(dependence.sink), {second}))
                .deltas()
                .dim_min_val(0)
                .neg();
        if (lead.gt(largestShift)) return std::nullopt;
        shift = std::max(shift, lead.num_si());
    }
    return shift;
}

std::vector<std::pair<Recipe, std::string>> remedies(const loop::Region& region, const Arguments& arguments,
                                                     const Step& step) {
    std::vector<long> shifts = shiftsOf(arguments);
    loop::Region partly = region;
    std::string later;
    try {
        for (long& shift : shifts) {
            const auto [first, second] = requireLoops(partly, arguments.statements);
            const std::optional<long> needed = neededShift(*region.model, first, second);
            if (!needed) return {};
            shift = *needed;
            later =
                arguments.statements
                    [loop::contains(loop::statementsUnder(first.node()), arguments.statements[0]) ? 1 : 0];
            partly = fuseOnce(partly, arguments.statements, shift);
        }
    } catch (const Refused&) {
        return {};
    }
    const std::string amounts = fmt::to_string(fmt::join(shifts, ","));
    const Step shifted{step.name, {{arguments.statements[0]}, {arguments.statements[1]}, {"shift", amounts}}};
    return {{{shifted}, fmt::format("Shifting {} by {}", later, amounts)}};
}

/// The subject with each loop beside it.
std::vector<std::string> offer(const Subject& subject) {
    std::vector<std::string> offers;
    if (!subject.loop) return offers;
    const isl::schedule_node parent = subject.loop->node().parent();
    if (!parent.isa<isl::schedule_node_filter>()) return offers;
    if (parent.has_previous_sibling())
        if (const auto before = Loop::at(parent.previous_sibling().child(0)))
            offers.push_back(before->firstStatement() + ' ' + subject.loop->firstStatement());
    if (parent.has_next_sibling())
        if (const auto after = Loop::at(parent.next_sibling().child(0)))
            offers.push_back(subject.loop->firstStatement() + ' ' + after->firstStatement());
    return offers;
}

} // namespace

std::optional<std::pair<Loop, Loop>> loopsToFuse(const isl::schedule& schedule, const std::string& first,
                                                 const std::string& second) {
    const std::vector<Loop> aroundFirst = loop::loopsAround(schedule, first);
    const std::vector<Loop> aroundSecond = loop::loopsAround(schedule, second);
    const auto [one, other] = std::ranges::mismatch(aroundFirst, aroundSecond);
    if (one == aroundFirst.end() || other == aroundSecond.end()) return std::nullopt;
    const bool inOrder = one->node().parent().child_position() < other->node().parent().child_position();
    return inOrder ? std::pair(*one, *other) : std::pair(*other, *one);
}

StepKind fuseStep() {
    return {
        .name = "fuse",
        .parameters = {{Parameter::Statement, 2, 2},
                       {Parameter::Option, 0, 1, "depth"},
                       {Parameter::Option, 0, 1, "shift"}},
        .help =
            "Merge the outermost loops that two statements do not share yet. `depth` merges that many "
            "levels. `shift` makes the later loop lag by so many iterations, with a number for each level, "
            "as in `shift=1,0`.",
        .example = "fuse S0 S1",
        .apply = fuse,
        .offer = offer,
        .remedies = remedies};
}

} // namespace heddle::steps
