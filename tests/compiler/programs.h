#pragma once

#include "engine/engine.h"
#include "execution/support.h"
#include "measure/supervisor.h"

#include <fmt/format.h>

#include <algorithm>

namespace heddle::testing {

using Settings = std::map<std::string, std::string>;

inline Source sourceOf(std::string text, Settings settings = {}) {
    return {.path = "kernel.c", .text = std::move(text), .settings = std::move(settings)};
}

inline Source sample(const std::string& name, Settings settings = {}) {
    return {.path = HEDDLE_SOURCE_DIR "/samples/" + name, .settings = std::move(settings)};
}

inline Variant byHand(std::string recipe, Target target = Target::Cpu) {
    return {.label = "by hand", .target = target, .automatic = false, .recipe = std::move(recipe)};
}

inline Variant automatic(Target target = Target::Cpu) { return {.label = "auto", .target = target}; }

inline Snapshot compile(const Source& source, const Variant& variant) {
    return Engine().compile({source, variant});
}

/// Every diagnostic, a line each.
inline std::string messagesOf(const std::vector<Diagnostic>& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics) text += toText(diagnostic) + '\n';
    return text;
}

inline std::string recipeOf(const Snapshot& snapshot) {
    std::string text;
    for (const Decision& step : snapshot.steps) text += step.step + '\n';
    return text;
}

/// The tree in one line: "i(j(S0) k(S1))".
inline std::string nestingOf(const ScheduleNode& node) {
    std::vector<std::string> inside;
    inside.reserve(node.children.size());
    for (const ScheduleNode& child : node.children) inside.push_back(nestingOf(child));
    if (node.kind == "leaf") return node.subject;
    const std::string list = fmt::to_string(fmt::join(inside, " "));
    return node.kind == "band" ? fmt::format("{}({})", node.label, list) : list;
}

inline std::string nestingOf(const Snapshot& snapshot) {
    if (firstProblem(snapshot.diagnostics) != Problem::None) return messagesOf(snapshot.diagnostics);
    return nestingOf(snapshot.schedules.at(0));
}

/// The last step of the recipe, with its fate.
inline Decision lastStep(const Source& source, const std::string& recipe, Target target = Target::Cpu) {
    return compile(source, byHand(recipe, target))
        .steps.at(recipe.empty() ? 0 : std::ranges::count(recipe, '\n'));
}

inline Report run(const Source& source, const std::vector<Variant>& variants) {
    hideGpus();
    try {
        return measure::measure(Engine().prepare(source, variants).job, {HEDDLE_BIN_DIR "/heddle"});
    } catch (const Error& error) {
        return {error.diagnostics()};
    }
}

/// Empty if the generated code of every variant ran, and gave the reference's result.
inline std::string faultsOf(const Source& source, const std::vector<Variant>& variants) {
    const Report report = run(source, variants);
    std::string faults =
        firstProblem(report.diagnostics) == Problem::None ? "" : messagesOf(report.diagnostics);
    if (report.variants.size() != variants.size()) faults += "not every variant ran\n";
    for (const Measurement& result : report.variants) {
        if (!result.correct) faults += result.label + ": " + result.verdict + '\n';
        for (const std::string& note : result.notes)
            if (note.find("ran as written") != std::string::npos) faults += result.label + ": " + note + '\n';
    }
    return faults;
}

/// The same with every size parameter named, around the edge of a tile.
inline std::string faultsAroundTile(Source source, const std::vector<Variant>& variants,
                                    const std::vector<std::string>& sizeNames, int tile) {
    std::string faults;
    for (const int size : {1, tile - 1, tile, 2 * tile + 1}) {
        for (const std::string& name : sizeNames) source.settings[name] = std::to_string(size);
        if (const std::string found = faultsOf(source, variants); !found.empty())
            faults += fmt::format("at {}: {}", size, found);
    }
    return faults;
}

} // namespace heddle::testing

#define COMPARE_TEXT(actual, expected)                                                                       \
    QCOMPARE(QString::fromStdString(actual), QString::fromStdString(expected))
