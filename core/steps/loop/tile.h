#pragma once

#include "steps/nest.h"

namespace heddle::steps {

/// The nest with a tile loop in front for each of the sized loops. `positions()` plus the number of those
/// gives where the point loops now are.
Nest tiled(const loop::Region& region, const Arguments& arguments);

} // namespace heddle::steps
