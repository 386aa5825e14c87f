#pragma once

#include "base/diagnostic.h"
#include "scalar/type.h"

#include <optional>
#include <string>
#include <vector>

namespace heddle::c {

/// A parameter of the entry function, or a file-scope variable that it uses.
struct Variable {
    std::string name;
    /// Of the scalar, or of the elements that it points to or holds. Unset for any other type.
    std::optional<scalar::Type> type;
    bool isPointer = false;
    bool isArray = false; ///< A file-scope array; an array parameter is a pointer.
};

/// Where a region stands in the user's text, and the call that replaces it. The call gives 0 when it has
/// done the region's work; any other value, having touched nothing, asks for the original code to run.
struct Splice {
    Span where;              ///< Whole statements of one block, which braces may be put around.
    std::string symbol;      ///< `heddle_kernel_0`
    std::string declaration; ///< `int heddle_kernel_0(long, void*);`, on one line.
    std::string call;        ///< `heddle_kernel_0(n, (void*)A)`, on one line.
};

/// The function being optimised, as the code around it sees it.
struct EntryPoint {
    std::string name;
    Span body; ///< From its opening brace to just after its closing one.
    std::vector<Variable> parameters;
    std::vector<Variable> globals; ///< Those that are not constant.
    std::optional<scalar::Type> result;
    std::vector<Splice> splices;
};

} // namespace heddle::c
