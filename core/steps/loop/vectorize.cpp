#include "steps/kinds.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

loop::Region vectorize(const loop::Region& region, const Arguments& arguments) {
    return withKind(region, arguments.loops.front(), loop::LoopKind::Vector);
}

std::vector<std::string> offer(const Subject& subject) {
    if (!subject.loop || subject.target != Target::Cpu ||
        hasKind(loop::loopsUnder(subject.loop->body()), loop::LoopKind::Sequential))
        return {};
    return {subject.loop->name()};
}

} // namespace

StepKind vectorizeStep() {
    return {.name = "vectorize",
            .parameters = {{Parameter::Loop}},
            .help =
                "Run several iterations of an innermost loop at once, in vector registers. On CUDA the loop "
                "is checked in the same way and stays sequential.",
            .example = "vectorize S0.j",
            .apply = vectorize,
            .offer = offer};
}

} // namespace heddle::steps
