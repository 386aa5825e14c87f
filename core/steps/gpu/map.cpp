#include "steps/gpu/map.h"
#include "steps/kinds.h"
#include "steps/loop/tile.h"

namespace heddle::steps {

using loop::LoopKind;

namespace {

constexpr int axisCount = 3;

/// The last loop gets x.
void assignAxes(Nest& nest, const std::vector<std::size_t>& positions, LoopKind kind) {
    int axis = static_cast<int>(positions.size());
    for (const std::size_t position : positions) {
        loop::LoopHeader& header = nest.headers[position];
        if (kind == LoopKind::Thread && header.info.extent == 0)
            refuse("only a loop within a tile has a fixed number of iterations");
        setKind(header, kind);
        header.info.axis = --axis;
    }
}

template <LoopKind Kind>
loop::Region mapTo(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    assignAxes(nest, nest.positions(), Kind);
    return nest.rebuild();
}

template <bool WithinTile>
std::vector<std::string> offerLoops(const Subject& subject) {
    if (!subject.loop || (WithinTile ? subject.loop->info().extent : subject.loop->info().tileSize) == 0)
        return {};
    return nestOffer(subject, {"", ""});
}

std::vector<std::string> offerMap(const Subject& subject) {
    std::vector<std::string> offers = nestOffer(subject, {"=256"});
    if (subject.loop && subject.loop->inner()) offers.push_back(nestOffer(subject, {"=8", "=32"}).front());
    return offers;
}

} // namespace

loop::Region mapToGpu(const loop::Region& region, const Arguments& arguments) {
    Nest nest = tiled(region, arguments);
    std::vector<std::size_t> tiles;
    std::vector<std::size_t> points;
    for (const std::size_t position : nest.positions()) {
        tiles.push_back(tiles.size());
        points.push_back(position + arguments.loops.size());
    }
    assignAxes(nest, tiles, LoopKind::Block);
    assignAxes(nest, points, LoopKind::Thread);
    return nest.rebuild();
}

StepKind mapStep() {
    return {.name = "map",
            .parameters = {{Parameter::SizedLoop, 1, axisCount}},
            .help =
                "Make a kernel of up to three perfectly nested loops, with a thread for each iteration and N "
                "threads per block along each. The last loop gets the x axis. This is `tile`, `blocks` and "
                "`threads` in one. Loops outside run on the host, and anything unmapped runs on one thread.",
            .example = "map S0.i=8 S0.j=32",
            .onlyOn = Target::Cuda,
            .apply = mapToGpu,
            .offer = offerMap};
}

StepKind blocksStep() {
    return {
        .name = "blocks",
        .parameters = {{Parameter::Loop, 1, axisCount}},
        .help =
            "Make a kernel of perfectly nested loops, with a block for each iteration. The last loop gets "
            "the x axis. Past the device's grid limit, a block takes several iterations.",
        .example = "blocks S0.i_tile S0.j_tile",
        .onlyOn = Target::Cuda,
        .apply = mapTo<LoopKind::Block>,
        .offer = offerLoops<false>};
}

StepKind threadsStep() {
    return {.name = "threads",
            .parameters = {{Parameter::Loop, 1, axisCount}},
            .help =
                "Give each iteration of loops within a tile to a thread. They have to be directly inside the "
                "loops mapped to blocks. The last loop gets the x axis.",
            .example = "threads S0.i S0.j",
            .onlyOn = Target::Cuda,
            .apply = mapTo<LoopKind::Thread>,
            .offer = offerLoops<true>};
}

} // namespace heddle::steps
