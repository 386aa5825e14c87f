#pragma once

#include "codegen/frame.h"

namespace heddle::codegen {

/// A statement's code, for the instance that the frame's iteration runs.
scalar::Block instanceOf(const loop::Statement& statement, const Frame& frame);

} // namespace heddle::codegen
