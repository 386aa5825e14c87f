#pragma once

#include "steps/step_kind.h"

namespace heddle::steps {

/// The outermost loops around two statements that they do not share, the earlier one first.
std::optional<std::pair<loop::Loop, loop::Loop>>
loopsToFuse(const isl::schedule& schedule, const std::string& first, const std::string& second);

} // namespace heddle::steps
