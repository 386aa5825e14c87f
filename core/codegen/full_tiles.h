#pragma once

#include "codegen/frame.h"

namespace heddle::codegen {

/// Whether the loop runs from 0 to its extent, leaving it to guards inside to skip what does not exist.
/// Compilers unroll such a loop fully, and can then keep what it touches in registers.
bool hasFixedBounds(const loop::Loop& loop);

/// Where, in this iteration of the frame's innermost loop, no such guard fails. Nothing if none
/// ever does, or if it depends on a loop further in.
std::optional<isl::set> whereTilesAreFull(const Frame& frame);

} // namespace heddle::codegen
