#pragma once

#include "steps/step_kind.h"

namespace heddle::steps {

/// Tiles the sized loops, and gives the tiles to blocks and their points to threads.
loop::Region mapToGpu(const loop::Region& region, const Arguments& arguments);

} // namespace heddle::steps
