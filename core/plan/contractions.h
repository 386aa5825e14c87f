#pragma once

#include "plan/loop_order.h"

/// Tiling for nests like a matrix product. Each gives false, having at most reordered the nest, if the
/// dependences do not allow it.
namespace heddle::plan {

/// Cache tiles, a packed operand, and a register tile of the result.
bool tileContractionForCpu(Planner& planner, const cost::Contraction& contraction,
                           const std::vector<Candidate>& nest, bool useThreads);

/// A block tile fed through shared memory, and a register tile for each thread.
bool tileContractionForGpu(Planner& planner, const cost::Contraction& contraction,
                           const std::vector<Candidate>& nest);

} // namespace heddle::plan
