#pragma once

#include "frontend/c/entry_point.h"
#include "snapshot/request.h"

#include <optional>
#include <string>
#include <vector>

namespace heddle::measure {

/// The generated code of one variant.
struct Candidate {
    std::string label;
    Target target = Target::Cpu;
    bool exact = false;
    /// A C file that defines the symbol of every splice. For CUDA it includes "heddle_device.h".
    std::string c;
    std::string cuda; ///< The `extern "C" __global__` kernels that `c` launches.
    int kernels = 0;
};

/// How to make one argument when there is no `main` to capture it from.
struct GeneratedArgument {
    std::string value; ///< For a scalar, as a decimal number. Empty: a seeded random value.
    long first = 0;    ///< For a pointer, the elements [first, end) must exist.
    long end = 0;
    std::optional<long> indexLimit; ///< Its elements are used as subscripts, and must lie in [0, limit).
};

/// All that the worker needs to check and time some variants.
struct Job {
    Source source; ///< With `text` set.
    c::EntryPoint entry;
    /// One per parameter. Unset: capture the arguments of the first call that `main` makes.
    std::optional<std::vector<GeneratedArgument>> generated;
    /// For each splice, the reasons that its call can give. A result of k stands for entry k - 1.
    std::vector<std::vector<std::string>> assumptions;
    /// A C file like a candidate's, which runs the regions as written in a wider floating-point type.
    std::string wide;
    std::vector<Candidate> candidates;
    bool timed = true; ///< If not, only check.
};

} // namespace heddle::measure
