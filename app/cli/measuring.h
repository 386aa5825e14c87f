#pragma once

#include "engine/engine.h"
#include "measure/supervisor.h"
#include "options.h"

namespace heddle::cli {

measure::Supervision supervisionOf(const Options& options, double usualLimit = measure::defaultTimeLimit);

/// Generates the variants' code and hands it to a worker. Every problem comes back in the report.
Report measureVariants(Engine& engine, const Source& source, const std::vector<Variant>& variants,
                       const Options& options, bool timed = true);

/// The same, for what the options ask for.
Report measureTask(const Options& options, bool timed = true);

} // namespace heddle::cli
