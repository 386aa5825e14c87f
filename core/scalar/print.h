#pragma once

#include "scalar/expr.h"

namespace heddle::scalar {

enum class Dialect { C, Cuda };

/// Spells expressions as C or CUDA C++.
struct ExprPrinter {
    Dialect dialect = Dialect::C;
    /// Gives the identifier for a variable's name. Unset: the name itself.
    std::function<std::string(const std::string&)> identifier;

    std::string operator()(const ExprRef& expr) const;

    /// `target = value`, or `target += rest` where that means the same.
    std::string assignment(const ExprRef& target, const ExprRef& value) const;
};

/// The helper that generated code calls for an operation which C lacks, or "" if C has it.
std::string_view helperFor(Op op);

} // namespace heddle::scalar
