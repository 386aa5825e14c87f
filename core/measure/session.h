#pragma once

#include "measure/job.h"
#include "snapshot/measurement.h"

#include <functional>

namespace heddle::measure {

/// What is about to be done, so that a crash or a hang can be blamed on it.
struct Progress {
    std::string subject;          ///< "main", "the baseline"
    std::optional<int> candidate; ///< Unset while the user's own code is at work.
};

/// Compiles, checks and times a job in this process, and gives the report to `finish`, which must not return.
/// Throws `Error` at the first thing that fails to compile or run; a wrong result is no such failure.
[[noreturn]] void measureHere(const Job& job, const std::function<void(const Progress&)>& announce,
                              const std::function<void(const Report&)>& finish);

} // namespace heddle::measure
