#include "steps/kinds.h"
#include "steps/nest.h"

namespace heddle::steps {
namespace {

loop::Region interchange(const loop::Region& region, const Arguments& arguments) {
    Nest nest(region, arguments.loops);
    std::swap(nest.headers.front(), nest.headers.back());
    return nest.rebuild();
}

std::vector<std::string> offer(const Subject& subject) {
    std::vector<std::string> offers;
    if (!subject.loop) return offers;
    for (const loop::Loop& outer : loop::loopsAbove(subject.loop->node()))
        if (outer.inner() == subject.loop) offers.push_back(outer.name() + ' ' + subject.loop->name());
    for (const loop::Loop& inner : loop::loopsUnder(subject.loop->body()))
        if (loop::loopsAbove(inner.node()).back() == *subject.loop)
            offers.push_back(fmt::format("{}.{} {}", inner.firstStatement(),
                                         subject.loop->info().names.at(inner.firstStatement()),
                                         inner.name()));
    return offers;
}

} // namespace

StepKind interchangeStep() {
    return {.name = "interchange",
            .parameters = {{Parameter::Loop, 2, 2}},
            .help = "Swap two loops of a perfect nest.",
            .example = "interchange S0.i S0.j",
            .apply = interchange,
            .offer = offer};
}

} // namespace heddle::steps
