#pragma once

#include "steps/step_kind.h"

namespace heddle::steps {

/// Refuses a number of copies that would only bloat the code.
void checkUnrollCount(long copies);

} // namespace heddle::steps
