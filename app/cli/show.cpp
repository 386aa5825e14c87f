#include "commands.h"
#include "engine/engine.h"
#include "json_output.h"
#include "task.h"
#include "text_output.h"

#include <fmt/core.h>

namespace heddle::cli {
namespace {

const std::map<std::string, Form> forms{
    {"c", Form::C}, {"cuda", Form::Cuda}, {"ptx", Form::Ptx}, {"llvm", Form::Llvm}, {"asm", Form::Assembly}};

/// Asking for CUDA or PTX is asking for that target.
Options withImpliedTarget(Options options) {
    if (options.what != "cuda" && options.what != "ptx") return options;
    if (options.targets == std::vector<std::string>{"cpu"})
        throw Error(Problem::InvalidInput, fmt::format("--what {} needs --target cuda", options.what));
    options.targets = {"cuda"};
    return options;
}

std::string recipeText(const std::vector<Decision>& steps) {
    std::string text;
    for (const Decision& step : steps) text += step.step + '\n';
    return text;
}

int showListing(const Listing& listing, const Options& options) {
    // The snapshot's warnings have been printed already.
    if (firstProblem(listing.diagnostics) != Problem::None) return complain(listing.diagnostics);
    options.json ? printJson(listing) : fmt::print("{}", listing.text);
    if (options.what == "ptx" && !options.json) fmt::print("// {}\n", listing.summary);
    return 0;
}

} // namespace

std::vector<std::string> showable() {
    std::vector<std::string> names{"decisions", "graph", "schedule", "recipe"};
    for (const auto& [name, form] : forms) names.push_back(name);
    return names;
}

int show(const Options& options) {
    const Task task(withImpliedTarget(options));
    const Request request{task.source(), task.variants().front()};
    Engine engine;
    const Snapshot snapshot = engine.compile(request);

    const Problem problem = firstProblem(snapshot.diagnostics);
    if (options.what == "decisions" && (problem == Problem::None || problem == Problem::StepRefused))
        options.json ? printJson(snapshot.decisions) : printText(snapshot.decisions);
    if (const int status = complain(task.relocated(snapshot.diagnostics))) return status;

    if (options.what == "graph")
        options.json ? printJson(snapshot.graph) : fmt::print("{}", toDot(snapshot.graph));
    if (options.what == "schedule")
        options.json ? printJson(snapshot.schedules) : fmt::print("{}", toText(snapshot.schedules));
    if (options.what == "recipe")
        options.json ? printJson(snapshot.steps) : fmt::print("{}", recipeText(snapshot.steps));
    return forms.contains(options.what)
               ? showListing(engine.listing(request, forms.at(options.what)), options)
               : 0;
}

} // namespace heddle::cli
