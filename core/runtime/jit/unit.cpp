#include "runtime/jit/unit.h"

namespace heddle::runtime {

std::vector<std::string> nativeFlags(bool strict) {
    return {"-O3", "-march=native", strict ? "-ffp-contract=off" : "-ffp-contract=fast"};
}

Unit generatedC(std::string text, bool exact) {
    std::vector<std::string> flags = nativeFlags(exact);
    flags.insert(flags.end(),
                 {"-xc", "-std=gnu17", "-mprefer-vector-width=512", "-fno-math-errno", "-fopenmp"});
    if (!exact) flags.emplace_back("-fveclib=libmvec");
    return {.path = "generated.c", .text = std::move(text), .flags = std::move(flags), .generated = true};
}

} // namespace heddle::runtime
