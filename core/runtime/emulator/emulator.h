#pragma once

#include "runtime/accelerator.h"

namespace heddle::runtime {

/// Compiles CUDA text with Clang and runs it on the CPU, one thread at a time. A launch throws `Error` at the
/// first bad access, race or divergent barrier. With `counting`, it also fills `Activity::counters`.
std::unique_ptr<Accelerator> loadOnEmulator(const std::string& cuda, bool exact, bool counting);

} // namespace heddle::runtime
