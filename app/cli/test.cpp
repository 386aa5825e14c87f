#include "commands.h"
#include "json_output.h"
#include "measuring.h"
#include "text_output.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::cli {
namespace {

namespace fs = std::filesystem;

std::vector<std::string> programsUnder(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) throw Error(Problem::InvalidInput, "cannot read the file: " + error.message(), {}, path);
    if (!fs::is_directory(status)) return {path};
    std::vector<std::string> found;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(path, fs::directory_options::skip_permission_denied))
        if (const fs::path ending = entry.path().extension(); ending == ".c" || ending == ".fut")
            found.push_back(entry.path().string());
    if (found.empty()) throw Error(Problem::InvalidInput, "there is no program in this folder", {}, path);
    std::ranges::sort(found);
    return found;
}

Tested testProgram(const std::string& file, Options options) {
    options.files = options.linkedFiles;
    options.files.insert(options.files.begin(), file);
    Report report = measureTask(options, false);
    const Problem problem = firstProblem(report.diagnostics);
    const char* outcome = problem == Problem::None          ? "passed"
                          : problem == Problem::Unsupported ? "skipped"
                                                            : "failed";
    return {file, outcome, std::move(report)};
}

void printText(const Tested& tested) {
    fmt::print("{:<8}{}\n", tested.outcome, tested.file);
    for (const Measurement& variant : tested.report.variants)
        for (const std::string& note : variant.notes) fmt::print("{:<8}{}: {}\n", "", variant.label, note);
}

} // namespace

int test(const Options& options) {
    std::vector<std::string> programs;
    for (const std::string& path : options.files)
        std::ranges::copy(programsUnder(path), std::back_inserter(programs));
    mentionEmulator(options.targets);

    std::vector<Tested> results;
    for (const std::string& program : programs) {
        const Tested& tested = results.emplace_back(testProgram(program, options));
        if (!options.json) printText(tested);
        complain(tested.report.diagnostics);
    }
    const auto count = [&](const char* outcome) {
        return std::ranges::count(results, outcome, &Tested::outcome);
    };
    if (options.json) printJson(results);
    fmt::print(options.json ? stderr : stdout, "{} passed, {} failed, {} skipped\n", count("passed"),
               count("failed"), count("skipped"));
    return static_cast<int>(count("failed") > 0   ? Problem::RunFailed
                            : count("passed") > 0 ? Problem::None
                                                  : Problem::Unsupported);
}

} // namespace heddle::cli
