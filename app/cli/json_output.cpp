#include "json_output.h"

#include "snapshot/figures.h"
#include "snapshot/json.h"

#include <fmt/core.h>

namespace heddle::cli {
namespace {

using nlohmann::json;

void print(const json& value) {
    fmt::print("{}\n", value.dump(2, ' ', false, json::error_handler_t::replace));
}

json jsonOf(const Counters& counters) {
    return {{"launches", counters.launches},
            {"global_sectors", counters.globalSectors},
            {"ideal_sectors", counters.idealSectors},
            {"lanes_per_request", counters.lanesPerRequest},
            {"shared_requests", counters.sharedRequests},
            {"bank_conflicts", counters.bankConflicts},
            {"spill_bytes", counters.spillBytes}};
}

json jsonOf(const Measurement& result) {
    json fields{{"label", result.label},
                {"device", result.device},
                {"device_name", result.deviceName},
                {"correct", result.correct},
                {"verdict", result.verdict},
                {"kernels", result.kernels},
                {"seconds", result.seconds},
                {"samples", result.runs},
                {"notes", result.notes},
                {"compile_seconds", result.compileSeconds}};
    if (result.device == Device::Gpu && result.seconds) fields["transfer_seconds"] = result.transferSeconds;
    if (result.device == Device::Emulator)
        fields["counters"] = result.counters ? jsonOf(*result.counters) : json();
    return fields;
}

json jsonOf(const Diagnostic& diagnostic) {
    return {{"severity", diagnostic.problem == Problem::None ? "warning" : "error"},
            {"file", diagnostic.file},
            {"line", diagnostic.where.line},
            {"column", diagnostic.where.column},
            {"message", diagnostic.message}};
}

json jsonOf(const Report& report) {
    json variants = json::array();
    for (const Measurement& variant : report.variants) {
        const bool comparable = variant.seconds && report.baseline->seconds;
        variants.emplace_back(jsonOf(variant))["speed_up"] =
            comparable ? speedUp(*report.baseline->seconds, *variant.seconds) : std::nullopt;
    }
    json diagnostics = json::array();
    for (const Diagnostic& diagnostic : report.diagnostics) diagnostics.push_back(jsonOf(diagnostic));
    return {{"correct", firstProblem(report.diagnostics) == Problem::None},
            {"variants", variants},
            {"baseline", report.baseline ? jsonOf(*report.baseline) : json()},
            {"inputs", report.inputs},
            {"toolchain", report.toolchain},
            {"diagnostics", diagnostics}};
}

} // namespace

void printRunJson(const Report& report) {
    json fields = jsonOf(report);
    if (!report.variants.empty()) fields.update(json(fields["variants"][0]));
    fields.erase("variants");
    print(fields);
}

void printCompareJson(const Report& report) { print(jsonOf(report)); }

void printJson(const std::vector<Tested>& files) {
    json list = json::array();
    for (const auto& [file, outcome, report] : files)
        list.emplace_back(jsonOf(report)).update({{"file", file}, {"outcome", outcome}});
    print(list);
}

void printJson(const std::vector<Decision>& decisions) { print(decisions); }
void printJson(const Graph& graph) { print(graph); }
void printJson(const std::vector<ScheduleNode>& schedules) { print(schedules); }

void printJson(const Listing& listing) {
    print({{"text", listing.text}, {"origins", listing.origins}, {"summary", listing.summary}});
}

void printJson(const std::vector<std::pair<std::string, std::optional<std::string>>>& facts) {
    json object;
    for (const auto& [name, value] : facts) object[name] = value;
    print(object);
}

} // namespace heddle::cli
