#pragma once

#include "codegen/kernel_ir.h"
#include "loop/region.h"
#include "target/target.h"

namespace heddle::codegen {

/// Why the entry function of a region may decline, before it touches anything. It returns k for entry k - 1.
std::vector<std::string> assumptionsOf(const loop::Model& model);

/// Adds the function `symbol`, which runs the region, and those that it needs.
void addEntry(Module& module, const loop::Region& region, Target target, const std::string& symbol);

/// The same for the region as written, computed in the next wider floating-point types.
void addWideEntry(Module& module, const loop::Region& region, const std::string& symbol);

} // namespace heddle::codegen
