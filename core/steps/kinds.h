#pragma once

#include "steps/step_kind.h"

/// Each is defined in a file of its own, and listed in `table.cpp`.
namespace heddle::steps {

StepKind fuseStep();
StepKind distributeStep();

StepKind interchangeStep();
StepKind reorderStep();
StepKind reverseStep();
StepKind tileStep();
StepKind rescheduleStep();
StepKind parallelStep();
StepKind vectorizeStep();
StepKind unrollStep();
StepKind unrollJamStep();
StepKind vectorJamStep();

StepKind privatiseStep();
StepKind contractStep();
StepKind stageStep();

StepKind mapStep();
StepKind blocksStep();
StepKind threadsStep();
StepKind stageSharedStep();

} // namespace heddle::steps
