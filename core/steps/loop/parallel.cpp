#include "steps/gpu/map.h"
#include "steps/kinds.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

loop::Region parallel(const loop::Region& region, const Arguments& arguments) {
    if (arguments.target == Target::Cpu)
        return withKind(region, arguments.loops.front(), loop::LoopKind::Parallel);
    Arguments sized = arguments;
    sized.sizes = {128};
    return mapToGpu(region, sized);
}

} // namespace

StepKind parallelStep() {
    return {.name = "parallel",
            .parameters = {{Parameter::Loop}},
            .help = "Share a loop's iterations among the CPU's threads. On CUDA, the same as `map LOOP=128`.",
            .example = "parallel S0.i",
            .apply = parallel,
            .offer = [](const Subject& subject) {
                return subject.target == Target::Cpu ? nestOffer(subject, {""}) : std::vector<std::string>{};
            }};
}

} // namespace heddle::steps
