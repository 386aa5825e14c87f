#pragma once

#include "plan/planner.h"

namespace heddle::plan {

/// The automatic recipe for a region. The same region and setting always give the same one.
Plan optimise(const loop::Region& region, const Setting& setting);

} // namespace heddle::plan
