#pragma once

#include "plan/planner.h"

/// The optimiser's passes, in the order that they run.
namespace heddle::plan {

/// Privatises what stands in the way of parallel loops.
void privatiseTemporaries(Planner& planner);

/// Splits and reschedules nests until each statement can get the loop order that it wants.
void restructure(Planner& planner);

/// Fuses nests where that pays, and records why not elsewhere.
void fuseNests(Planner& planner);

/// Shrinks the local arrays whose values no longer leave one iteration.
void contractTemporaries(Planner& planner);

/// Chooses loop orders, tiles, threads and vectors.
void planForCpu(Planner& planner);

/// Chooses kernels, blocks, threads and shared memory.
void planForGpu(Planner& planner);

} // namespace heddle::plan
