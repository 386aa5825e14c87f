#include "steps/loop/tile.h"
#include "steps/kinds.h"

namespace heddle::steps {

Nest tiled(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    std::vector<loop::LoopHeader> tiles;
    tiles.reserve(arguments.sizes.size());
    for (std::size_t at = 0; at < arguments.sizes.size(); ++at)
        tiles.push_back(nest.stripMine(nest.headers[nest.positions()[at]], arguments.sizes[at], "_tile"));
    nest.headers.insert(nest.headers.begin(), tiles.begin(), tiles.end());
    return nest;
}

StepKind tileStep() {
    return {
        .name = "tile",
        .parameters = {{Parameter::SizedLoop, 1, many}},
        .help =
            "Cut loops of a perfect nest into tiles. New loops over the tiles go outside, in the given "
            "order, and are named `i_tile`, then `i_tile2`. The old loops then count from 0 within a tile.",
        .example = "tile S0.i=32 S0.j=32",
        .apply = [](const loop::Region& region,
                    const Arguments& arguments) { return tiled(region, arguments).rebuild(); },
        .offer = [](const Subject& subject) { return nestOffer(subject, {"=32", "=32", "=32"}); }};
}

} // namespace heddle::steps
