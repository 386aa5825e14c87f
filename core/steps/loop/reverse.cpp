#include "steps/kinds.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

loop::Region reverse(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    auto& [info, functions] = nest.headers.front();
    info.descends = !info.descends;
    for (auto& [statement, function] : functions)
        function = function.neg().add_constant(info.extent > 0 ? info.extent - 1 : 0);
    return nest.rebuild();
}

} // namespace

StepKind reverseStep() {
    return {.name = "reverse",
            .parameters = {{Parameter::Loop}},
            .help = "Run a loop's iterations in the opposite order.",
            .example = "reverse S0.i",
            .apply = reverse,
            .offer = [](const Subject& subject) { return nestOffer(subject, {""}); }};
}

} // namespace heddle::steps
