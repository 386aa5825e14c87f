#include "steps/kinds.h"
#include "steps/nest.h"

#include <algorithm>

namespace heddle::steps {
namespace {

loop::Region reorder(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    std::vector<std::size_t> places = nest.positions();
    if (std::ranges::is_sorted(places)) refuse("the loops are in that order already");
    std::ranges::sort(places);
    const std::vector<loop::LoopHeader> before = nest.headers;
    for (std::size_t at = 0; at < places.size(); ++at)
        nest.headers[places[at]] = before[nest.positions()[at]];
    return nest.rebuild();
}

} // namespace

StepKind reorderStep() {
    return {.name = "reorder",
            .parameters = {{Parameter::Loop, 2, many}},
            .help =
                "Put loops of a perfect nest in the given order, outermost first. Other loops stay in place.",
            .example = "reorder S0.k S0.i S0.j",
            .apply = reorder};
}

} // namespace heddle::steps
