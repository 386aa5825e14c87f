#pragma once

#include "snapshot/measurement.h"
#include "views/common/pane.h"

/// Values written out by hand, for testing views without an engine.
namespace heddle::made_up {

inline const std::string source = "// Größe → 𝑛\n"
                                  "void f(int n, float* a, float* b, float* c) {\n"
                                  "    for (int i = 0; i < n; i++) a[i] = 1;\n"
                                  "    for (int i = 0; i < n; i++) b[i] = a[i];\n"
                                  "    for (int k = 0; k < n; k++) c[k] = b[k + 1];\n"
                                  "}\n";

/// Where `text` first stands in the source.
inline Span spanOf(const std::string& text) {
    const auto begin = static_cast<std::uint32_t>(source.find(text));
    const auto line = static_cast<int>(std::count(source.begin(), source.begin() + begin, '\n')) + 1;
    return {begin, begin + static_cast<std::uint32_t>(text.size()), line};
}

inline ScheduleNode leaf(const std::string& name, const std::string& text) {
    return {.kind = "leaf", .label = text, .subject = name, .statements = {name}, .where = spanOf(text)};
}

inline ScheduleNode scheduleTree() {
    const ScheduleNode both{.kind = "sequence",
                            .children = {leaf("S0", "a[i] = 1;"), leaf("S1", "b[i] = a[i];")}};
    const ScheduleNode fused{"band",
                             "i",
                             "S0.i",
                             {"parallel"},
                             "{ S0[i] -> [i] }",
                             {"S0", "S1"},
                             spanOf("for (int i = 0; i < n; i++) a[i] = 1;"),
                             {both}};
    const ScheduleNode last{"band",
                            "k",
                            "S2.k",
                            {},
                            "{ S2[k] -> [k] }",
                            {"S2"},
                            spanOf("for (int k = 0; k < n; k++) c[k] = b[k + 1];"),
                            {leaf("S2", "c[k] = b[k + 1];")}};
    return {.kind = "domain", .children = {{.kind = "sequence", .children = {fused, last}}}};
}

/// S0 and S1 are fused, S2 is refused, and the second of two steps is still to come.
inline SnapshotPtr snapshot() {
    const Decision fuse{
        .rule = "fuse", .from = "S0", .to = "S1", .step = "fuse S0 S1", .reason = "Saves a pass."};
    const Decision refused{.rule = "fuse",
                           .from = "S1",
                           .to = "S2",
                           .step = "fuse S1 S2",
                           .verdict = Verdict::Refused,
                           .reason = "S2 reads b<i>[1] too early.",
                           .remedy = {"fuse S1 S2 shift=1"}};
    const Decision vectorize{.rule = "vectorize", .from = "S2.k", .step = "vectorize S2.k"};
    Snapshot made{.entries = {"f"},
                  .entry = "f",
                  .steps = {fuse, vectorize},
                  .position = 1,
                  .decisions = {fuse, refused, vectorize},
                  .schedules = {scheduleTree()},
                  .kernels = 2};
    made.graph.nodes = {{"S0", {"S0"}, "i", "a[i] = 1;", spanOf("a[i] = 1;"), 0},
                        {"S1", {"S1"}, "i", "b[i] = a[i];", spanOf("b[i] = a[i];"), 0},
                        {"S2", {"S2"}, "k", "c[k] = b[k + 1];", spanOf("c[k] = b[k + 1];"), 1}};
    made.graph.edges = {{"S0", "S1", "a", 4096, false, EdgeState::Fused, fuse.reason, {"distribute S0.i"}},
                        {"S1", "S2", "b", 4096, false, EdgeState::Refused, refused.reason, refused.remedy}};
    made.c = {.text = "for (i) {\n    a[i] = 1;\n    b[i] = a[i];\n}\nfor (k)\n    c[k] = b[k + 1];\n",
              .origins = {"S0.i", "S0", "S1", "", "S2.k", "S2"}};
    return std::make_shared<const Snapshot>(std::move(made));
}

inline Measurement timed(std::string label, Interval seconds) {
    return {.label = std::move(label), .correct = true, .seconds = seconds, .runs = 20};
}

inline Report report() {
    return {.inputs = "n=1024",
            .baseline = timed("baseline", {0.010, 0.009, 0.011}),
            .variants = {
                timed("fast", {0.0025, 0.002, 0.003}),
                timed("alike", {0.0095, 0.0085, 0.0105}),
                timed("slow", {0.020, 0.019, 0.021}),
                {.label = "emulated", .device = Device::Emulator, .correct = true, .counters = Counters{}},
                {.label = "wrong", .verdict = "c[3] differs"}}};
}

} // namespace heddle::made_up
