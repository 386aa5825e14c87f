#include "commands.h"
#include "json_output.h"
#include "measuring.h"
#include "task.h"
#include "text_output.h"

#include <limits>

namespace heddle::cli {
namespace {

int measureAndPrint(const Options& options, void (*printAsJson)(const Report&)) {
    mentionEmulator(options.targets);
    const Report report = measureTask(options);
    options.json ? printAsJson(report) : printText(report);
    return complain(report.diagnostics);
}

} // namespace

int run(const Options& options) { return measureAndPrint(options, printRunJson); }

int compare(const Options& options) {
    Options compared = options;
    if (compared.recipes.empty()) compared.recipes = {"none", "auto"};
    return measureAndPrint(compared, printCompareJson);
}

int exec(const Options& options) {
    const Task task(options);
    mentionEmulator(options.targets);
    try {
        const auto [job, warnings] = Engine().prepare(task.source(), task.variants());
        complain(task.relocated(warnings));
        // It is the user's own program, in the foreground, and may be meant to run for long.
        const measure::Supervision supervision =
            supervisionOf(options, std::numeric_limits<double>::infinity());
        return measure::execute(job, options.programArguments, supervision,
                                [](const Diagnostic& warning) { complain({warning}); });
    } catch (const Error& error) {
        return complain(task.relocated(error.diagnostics()));
    }
}

} // namespace heddle::cli
