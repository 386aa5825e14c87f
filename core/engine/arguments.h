#pragma once

#include "frontend/c/program.h"
#include "measure/job.h"

namespace heddle::engine {

/// Throws `Error` if a setting or input names no parameter of its kind, or has a value that does not fit.
void checkSettings(const c::EntryPoint& entry, const Source& source);

/// How to make the entry's arguments. Throws `Error` if the size of an array cannot be told.
std::vector<measure::GeneratedArgument> generatedArguments(const c::Program& program, const Source& source);

} // namespace heddle::engine
