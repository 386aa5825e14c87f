#pragma once

#include "frontend/c/function.h"
#include "loop/region.h"

namespace heddle::c {

/// A C function with its modelled regions. Region k is `stretches[k]` and `entry.splices[k]`.
struct Program {
    Function function;
    std::vector<loop::Region> regions;
};

struct Read {
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> entries;
    std::optional<Program> program; ///< Unset after an error.
};

/// From `source.text` to the loop IR.
Read readProgram(isl::ctx context, const Source& source);

} // namespace heddle::c
