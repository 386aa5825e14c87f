#pragma once

#include "scalar/type.h"

#include <cstddef>
#include <span>

namespace heddle::measure {

/// How one array's elements differ from another's. An element's error is its distance from the expected one,
/// over (|expected| + the root mean square of the finite expected elements). It is infinite for unequal
/// integers, and where NaNs or infinities disagree.
struct Difference {
    double error = 0;                ///< The largest.
    std::size_t worst = 0;           ///< Where that is.
    std::size_t beyondTolerance = 0; ///< How many elements are.
    std::size_t finiteBeyond = 0;    ///< How many of those have a finite expected value.
    std::size_t unequal = 0;         ///< How many differ at all, counting -0 and 0 apart but all NaNs as one.
};

/// The error that a type's elements may have.
double toleranceOf(scalar::Type type);

Difference differenceOf(std::span<const std::byte> actual, std::span<const std::byte> expected,
                        scalar::Type type);

} // namespace heddle::measure
