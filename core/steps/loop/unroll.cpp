#include "steps/loop/unroll.h"
#include "steps/kinds.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

constexpr long mostCopies = 64;

loop::Region unroll(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    for (const std::size_t position : nest.positions()) {
        loop::LoopHeader& header = nest.headers[position];
        if (header.info.extent == 0) refuse("only a loop within a tile has a fixed number of iterations");
        checkUnrollCount(header.info.extent);
        setKind(header, loop::LoopKind::Unrolled);
    }
    return nest.rebuild();
}

std::vector<std::string> offer(const Subject& subject) {
    if (!subject.loop || subject.loop->info().extent == 0) return {};
    return {subject.loop->name()};
}

} // namespace

void checkUnrollCount(long copies) {
    if (copies > mostCopies) refuse("a loop is unrolled at most {} times", mostCopies);
}

StepKind unrollStep() {
    return {.name = "unroll",
            .parameters = {{Parameter::Loop, 1, many}},
            .help = "Have the compiler write out every iteration of loops within a tile.",
            .example = "unroll S0.k",
            .apply = unroll,
            .offer = offer};
}

} // namespace heddle::steps
