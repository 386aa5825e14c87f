#pragma once

#include "scalar/type.h"

#include <optional>
#include <string>
#include <string_view>

namespace heddle::scalar {

/// A pure function of C's library that CUDA has too. Its arguments and result are of one type.
struct MathsFunction {
    std::string_view stem; ///< The name of its `double` or `int` form.
    int arguments = 1;
    Type type = Type::F64;
};

/// Looks up a C name such as `sqrt`, `expf` or `labs`.
std::optional<MathsFunction> findMathsFunction(std::string_view name);

/// The C name of the form of `stem` that works on `type`.
std::string mathsName(std::string_view stem, Type type);

} // namespace heddle::scalar
