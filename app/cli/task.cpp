#include "task.h"

#include "base/files.h"
#include "runtime/cuda/driver.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::cli {
namespace {

std::map<std::string, std::string> assignments(const char* option, const std::vector<std::string>& words) {
    std::map<std::string, std::string> values;
    for (const std::string& word : words) {
        const std::size_t equals = word.find('=');
        if (equals == 0 || equals == std::string::npos || equals + 1 == word.size())
            throw Error(Problem::InvalidInput, fmt::format("{} takes NAME=VALUE, not '{}'", option, word));
        values[word.substr(0, equals)] = word.substr(equals + 1);
    }
    return values;
}

Source sourceOf(const Options& options) {
    for (const std::string& file : options.files) {
        if (file.ends_with(".fut"))
            throw Error(Problem::Unsupported, "Futhark is not supported yet", {}, file);
        if (!file.ends_with(".c") && !file.ends_with(".h") && std::filesystem::is_regular_file(file))
            throw Error(Problem::InvalidInput, "expected a C file, whose name ends in .c", {}, file);
    }
    return {.path = options.files.front(),
            .text = readFile(options.files.front()),
            .otherFiles = {options.files.begin() + 1, options.files.end()},
            .includeFolders = options.includeFolders,
            .defines = options.defines,
            .entry = options.entry,
            .settings = assignments("--set", options.settings),
            .inputs = assignments("--input", options.inputs)};
}

template <class Value>
std::vector<Value> orElse(const std::vector<Value>& given, const auto& makeDefault) {
    return given.empty() ? std::vector<Value>{makeDefault()} : given;
}

} // namespace

Task::Task(const Options& options) : m_source(sourceOf(options)) {
    const auto targets = orElse(options.targets, [] { return runtime::findGpu().gpu ? "cuda" : "cpu"; });
    for (const std::string& target : targets)
        for (const std::string& recipe : orElse(options.recipes, [] { return "auto"; })) {
            Variant& variant = m_variants.emplace_back(variantFor(recipe, options));
            variant.target = target == "cuda" ? Target::Cuda : Target::Cpu;
            if (targets.size() > 1) variant.label += " on " + target;
        }
}

Variant Task::variantFor(const std::string& recipe, const Options& options) {
    Variant variant{.label = recipe, .exact = options.exact, .automatic = recipe == "auto"};
    if (recipe != "auto" && recipe != "none") {
        variant.recipeFile = recipe;
        variant.recipe = readFile(recipe);
        if (!variant.recipe.ends_with('\n')) variant.recipe += '\n';
    }
    if (options.steps.empty()) return variant;
    m_recipeLines[variant.recipeFile] = std::ranges::count(variant.recipe, '\n');
    for (const std::string& step : options.steps) variant.recipe += step + '\n';
    variant.label += options.steps.size() == 1 ? " + step" : " + steps";
    return variant;
}

std::vector<Diagnostic> Task::relocated(std::vector<Diagnostic> diagnostics) const {
    for (Diagnostic& diagnostic : diagnostics) {
        const auto lines = m_recipeLines.find(diagnostic.file);
        if (lines == m_recipeLines.end() || diagnostic.where.line <= lines->second) continue;
        diagnostic.file = "--step";
        diagnostic.where = {};
    }
    return diagnostics;
}

} // namespace heddle::cli
