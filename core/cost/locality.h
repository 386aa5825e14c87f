#pragma once

#include "cost/estimates.h"

/// How loops walk through memory.
namespace heddle::cost {

/// How the array references in a loop move from one of its iterations to the next, weighted by how often
/// they run. The three add up to 1. A write counts twice.
struct Strides {
    double still = 0;
    double contiguous = 0;
    double scattered = 0;

    /// Higher for a better innermost loop, or x axis.
    double merit() const { return contiguous - 2 * scattered; }
};
Strides stridesAlong(const loop::Model& model, const loop::Loop& loop, const Sizes& sizes);

/// An update like `C[i][j] += A[i][k] * B[k][j]`, found from its references alone: one operand is the same
/// for every row of the result, and another for every column. Tiles of it reuse both.
struct Contraction {
    std::string statement;
    std::string row;       ///< Loops, as the statement calls them.
    std::string column;    ///< The result is contiguous along this one.
    loop::Names summed;    ///< The result stays put along these.
    loop::Names batch;     ///< All others.
    std::string result;    ///< Arrays.
    loop::Names perRow;    ///< Those read at the same place for every column.
    loop::Names perColumn; ///< Those read at the same place for every row.
};

/// Looks at a statement's loops from `outermost` inwards.
std::optional<Contraction> contractionOf(const loop::Model& model, const std::string& name,
                                         const loop::Loop& outermost, const Sizes& sizes);

/// The first contraction anywhere in a loop.
std::optional<Contraction> contractionIn(const loop::Model& model, const loop::Loop& loop,
                                         const Sizes& sizes);

/// The bytes that both loops touch in nearby iterations, which fusing them would find in the cache.
SharedData reuseBetween(const loop::Model& model, const loop::Loop& first, const loop::Loop& second,
                        const Sizes& sizes);

} // namespace heddle::cost
