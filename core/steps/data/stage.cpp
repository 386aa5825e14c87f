#include "steps/kinds.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

template <bool Shared>
loop::Region stage(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    for (const std::string& array : arguments.arrays)
        nest.headers.front().info.stagings.push_back({array, Shared});
    return nest.rebuild();
}

/// Without a tile inside there is nothing of fixed size to copy.
std::vector<std::string> offer(const Subject& subject) {
    if (!subject.loop) return {};
    bool tiled = false;
    for (const loop::Loop& inner : loop::loopsUnder(subject.loop->node()))
        tiled = tiled || inner.info().extent > 0;
    if (!tiled) return {};
    return arrayOffers(subject,
                       [](const loop::Access& access) { return !childrenOf(*access.reference).empty(); });
}

} // namespace

StepKind stageStep() {
    return {
        .name = "stage",
        .parameters = {{Parameter::Loop}, {Parameter::Array, 1, many}},
        .help =
            "In each iteration of the loop, work on a compact copy of the part of an array that it uses. "
            "This packs a tile for the cache or, if the loops inside are unrolled, keeps it in registers.",
        .example = "stage S0.j_tile B",
        .apply = stage<false>,
        .offer = offer};
}

StepKind stageSharedStep() {
    return {.name = "stage-shared",
            .parameters = {{Parameter::Loop}, {Parameter::Array, 1, many}},
            .help =
                "In each iteration of the loop, have a block's threads copy what they will read of an array "
                "into shared memory, between barriers.",
            .example = "stage-shared S0.k_tile A B",
            .onlyOn = Target::Cuda,
            .apply = stage<true>,
            .offer = offer};
}

} // namespace heddle::steps
