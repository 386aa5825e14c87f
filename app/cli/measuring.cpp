#include "measuring.h"

#include "base/files.h"
#include "measure/failure.h"
#include "task.h"

namespace heddle::cli {

measure::Supervision supervisionOf(const Options& options, double usualLimit) {
    return {programFolder() / "heddle", options.timeLimit.value_or(usualLimit)};
}

Report measureVariants(Engine& engine, const Source& source, const std::vector<Variant>& variants,
                       const Options& options, bool timed) {
    try {
        auto [job, warnings] = engine.prepare(source, variants);
        job.timed = timed;
        Report report = measure::measure(job, supervisionOf(options));
        report.diagnostics.insert(report.diagnostics.begin(), warnings.begin(), warnings.end());
        return report;
    } catch (const std::exception&) {
        return {.diagnostics = measure::currentFailure()};
    }
}

Report measureTask(const Options& options, bool timed) {
    try {
        const Task task(options);
        Engine engine;
        Report report = measureVariants(engine, task.source(), task.variants(), options, timed);
        report.diagnostics = task.relocated(std::move(report.diagnostics));
        return report;
    } catch (const Error& error) {
        return {.diagnostics = error.diagnostics()};
    }
}

} // namespace heddle::cli
