#pragma once

#include "codegen/frame.h"
#include "target/target.h"

namespace heddle::codegen {

/// The code of a region's schedule tree, to run with the region's arrays in scope. Kernels and the bodies of
/// parallel loops are added to `module`, with names that start with `prefix`.
scalar::Block loopsOf(const loop::Region& region, Target target, Frame frame, Module& module,
                      const std::string& prefix);

} // namespace heddle::codegen
