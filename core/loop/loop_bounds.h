#pragma once

#include "loop/affine.h"
#include "scalar/stmt.h"

namespace heddle::loop {

/// The iterations of a `for` loop, with its counter and those around it as parameters.
struct LoopBounds {
    isl::set iterations;
    isl::pw_aff exitValue; ///< The first value that fails the condition.
    isl::set wraps;        ///< Where the header's arithmetic wraps, so that the above do not hold.
    bool descends = false;
};

/// Reads a loop that is entered at `reached`. `reader` must know the loop's counter. Gives nothing unless
/// the header is affine, the body leaves the counter alone and does not jump, and the loop ends.
std::optional<LoopBounds> boundsOf(const scalar::For& loop, const isl::set& reached,
                                   const AffineReader& reader);

} // namespace heddle::loop
