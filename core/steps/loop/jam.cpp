#include "steps/kinds.h"
#include "steps/loop/unroll.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

/// Puts the loop around each innermost body below `node`, and gives the node in `node`'s place.
isl::schedule_node sink(isl::schedule_node node, const loop::LoopHeader& header) {
    if (loop::loopsUnder(node).empty()) return insertLoop(node, header).node();
    for (int child = 0; child < static_cast<int>(node.n_children()); ++child)
        node = sink(node.child(child).child(0), header).parent().parent();
    return node;
}

template <loop::LoopKind Kind>
loop::Region jam(const loop::Region& region, const Arguments& arguments) {
    if (Kind == loop::LoopKind::Unrolled) checkUnrollCount(arguments.sizes.front());
    Nest nest(region, arguments.loops);
    loop::LoopHeader copies = nest.headers.front();
    loop::LoopHeader outer = nest.stripMine(copies, arguments.sizes.front(), "_jam");
    // The loop that stays behind is, to the user, still the same one.
    std::swap(outer.info.names, copies.info.names);
    std::swap(outer.info.stagings, copies.info.stagings);
    outer.info.kind = nest.headers.front().info.kind;
    copies.info.kind = Kind;
    nest.headers = {outer};
    return {region.model, loop::finish(sink(loop::Loop::of(nest.insert()).body(), copies))};
}

} // namespace

StepKind unrollJamStep() {
    return {.name = "unroll-jam",
            .parameters = {{Parameter::SizedLoop}},
            .help =
                "Run N iterations of a loop together in the innermost loops, so that they share what they "
                "load. The copies are an unrolled loop named `i_jam`.",
            .example = "unroll-jam S0.i=4",
            .apply = jam<loop::LoopKind::Unrolled>,
            .offer = [](const Subject& subject) { return nestOffer(subject, {"=4"}); }};
}

StepKind vectorJamStep() {
    return {
        .name = "vector-jam",
        .parameters = {{Parameter::SizedLoop}},
        .help =
            "Vectorize an outer loop: run N of its iterations together in the innermost loops, as a vector "
            "loop named `i_jam`.",
        .example = "vector-jam S0.i=64",
        .apply = jam<loop::LoopKind::Vector>,
        .offer = [](const Subject& subject) {
            const bool outer = subject.loop && !loop::loopsUnder(subject.loop->body()).empty();
            return outer && subject.target == Target::Cpu ? nestOffer(subject, {"=64"}) : loop::Names{};
        }};
}

} // namespace heddle::steps
