#pragma once

#include "measure/job.h"
#include "snapshot/measurement.h"

#include <filesystem>
#include <functional>

/// Runs jobs in other processes, so that nothing the user's code does can harm this one.
namespace heddle::measure {

constexpr double defaultTimeLimit = 120;

struct Supervision {
    std::filesystem::path program; ///< `heddle`, whose `worker` command does the work.
    /// In seconds. When measuring it bounds each compile, check and timed run; when executing, the whole
    /// program.
    double timeLimit = defaultTimeLimit;
};

/// Checks and times the candidates. Every failure is in the report's diagnostics, a wrong result included.
/// A candidate that crashes or hangs is marked as not correct, and the others are measured without it.
Report measure(const Job& job, const Supervision& supervision);

/// Runs the program's `main` with the first candidate in place and with our standard streams, and returns its
/// exit status. Throws `Error` if it cannot be built, crashes or outlasts the limit.
int execute(const Job& job, const std::vector<std::string>& arguments, const Supervision& supervision,
            const std::function<void(const Diagnostic&)>& warn);

} // namespace heddle::measure
