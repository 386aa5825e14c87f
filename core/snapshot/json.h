#pragma once

#include "snapshot/measurement.h"
#include "snapshot/request.h"
#include "snapshot/snapshot.h"

#include <nlohmann/json.hpp>

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
    static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<T>& value) {
        value = in.is_null() ? std::nullopt : std::optional<T>(in.get<T>());
    }
};

namespace heddle {

/// One line of JSON. Bytes that are not UTF-8, as in a Latin-1 comment, become U+FFFD.
inline std::string toLine(const nlohmann::json& value) {
    return value.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

NLOHMANN_JSON_SERIALIZE_ENUM(Target, {{Target::Cpu, "cpu"}, {Target::Cuda, "cuda"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Device,
                             {{Device::Cpu, "cpu"}, {Device::Gpu, "gpu"}, {Device::Emulator, "emulator"}})
NLOHMANN_JSON_SERIALIZE_ENUM(Verdict, {{Verdict::Applied, "applied"},
                                       {Verdict::Refused, "refused"},
                                       {Verdict::Declined, "declined"}})

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Span, begin, end, line, column)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, problem, file, where, message)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Touch, statement, counters, iteration, writes, where)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Witness, first, second, element, sizeNames, sizes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Decision, rule, from, to, step, verdict, reason, witness, remedy)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Source, path, text, otherFiles, includeFolders, defines, entry, settings,
                                   inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Variant, label, target, exact, automatic, recipe, recipeFile)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Request, source, variant, position)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GraphNode, id, statements, loops, text, where, nest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GraphEdge, from, to, arrays, bytes, sharedInput, state, reason, action)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Graph, nodes, edges)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ScheduleNode, kind, label, subject, badges, islText, statements, where,
                                   children)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Listing, text, origins, summary, diagnostics)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Size, name, value)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Snapshot, diagnostics, entries, entry, sizes, target, steps, position,
                                   decisions, graph, schedules, c, cuda, kernels)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Offer, step, help, legal, reason)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Interval, median, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Counters, launches, globalSectors, idealSectors, lanesPerRequest,
                                   sharedRequests, bankConflicts, spillBytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, label, device, deviceName, correct, verdict, kernels, seconds,
                                   runs, compileSeconds, transferSeconds, counters, notes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Report, diagnostics, inputs, toolchain, baseline, variants)

} // namespace heddle
