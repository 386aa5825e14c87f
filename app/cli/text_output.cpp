#include "text_output.h"

#include "runtime/cuda/driver.h"
#include "snapshot/figures.h"

#include <fmt/format.h>

#include <algorithm>

namespace heddle::cli {
namespace {

using Row = std::array<std::string, 6>;

std::size_t widthOf(const std::string& utf8) {
    return std::ranges::count_if(utf8, [](char byte) { return (byte & 0xC0) != 0x80; });
}

void printTable(const std::vector<Row>& rows) {
    std::array<std::size_t, std::tuple_size_v<Row>> widths{};
    for (const Row& row : rows)
        for (std::size_t column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], widthOf(row[column]));
    for (const Row& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column)
            line += row[column] + std::string(widths[column] + 2 - widthOf(row[column]), ' ');
        fmt::print("{}\n", line.erase(line.find_last_not_of(' ') + 1));
    }
}

std::string counted(std::uint64_t count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

const char* nameOf(Device device) {
    return device == Device::Cpu ? "CPU" : device == Device::Gpu ? "GPU" : "emulator";
}

Row rowOf(const Measurement& result, const Measurement& baseline) {
    Row row{result.label, nameOf(result.device), result.correct ? "correct" : "FAILED", "not timed"};
    if (!result.seconds) return row;
    row[3] = formatSeconds(result.seconds->median);
    row[4] = fmt::format("{} to {}", formatSeconds(result.seconds->low), formatSeconds(result.seconds->high));
    if (&result == &baseline || !baseline.seconds) return row;
    const std::optional<double> factor = speedUp(*baseline.seconds, *result.seconds);
    row[5] = factor ? fmt::format("{:.{}f}×", *factor, *factor < 0.1 ? 4 : 2) : "no significant difference";
    return row;
}

void printCounters(const Counters& counters) {
    fmt::print("  {} launch{}, {} global sectors (ideal {}), {:.1f} lanes per request\n", counters.launches,
               counters.launches == 1 ? "" : "es", counters.globalSectors, counters.idealSectors,
               counters.lanesPerRequest);
    fmt::print("  {} shared requests, {} bank conflicts, {}\n", counters.sharedRequests,
               counters.bankConflicts,
               counters.spillBytes ? fmt::format("{} bytes spilled", *counters.spillBytes)
                                   : "spills unknown without NVRTC");
}

void printDetails(const Measurement& result) {
    fmt::print("{}: {}\n", result.label, result.verdict);
    if (result.deviceName.empty()) return; // It never got as far as a result.
    std::vector<std::string> facts{result.deviceName};
    if (result.kernels > 0)
        facts.push_back(counted(result.kernels, result.device == Device::Cpu ? "loop nest" : "kernel"));
    facts.push_back("compiled in " + formatSeconds(result.compileSeconds));
    if (result.seconds) facts.push_back(counted(result.runs, "sample"));
    if (result.seconds && result.device == Device::Gpu)
        facts.push_back("the time is the kernels' alone, and transfers take another " +
                        formatSeconds(result.transferSeconds));
    fmt::print("  {}\n", fmt::join(facts, "; "));
    if (result.counters) printCounters(*result.counters);
    for (const std::string& note : result.notes) fmt::print("  note: {}\n", note);
}

} // namespace

void printText(const Report& report) {
    if (!report.baseline) return;
    const Measurement& baseline = *report.baseline;
    std::vector<Row> rows{{"variant", "device", "result", "median", "95% interval", "speed-up"},
                          rowOf(baseline, baseline)};
    for (const Measurement& variant : report.variants) rows.push_back(rowOf(variant, baseline));
    printTable(rows);
    fmt::print("\n");
    printDetails(baseline);
    for (const Measurement& variant : report.variants) printDetails(variant);
    fmt::print("\ninputs: {}\ntoolchain: {}\n", report.inputs, report.toolchain);
}

void printText(const std::vector<Decision>& decisions) {
    constexpr std::array verdicts{"applied", "refused", "declined"};
    for (const Decision& decision : decisions) {
        fmt::print("{:<9}{}\n", verdicts.at(static_cast<std::size_t>(decision.verdict)), decision.step);
        if (!decision.reason.empty()) fmt::print("{:<9}{}\n", "", decision.reason);
        if (!decision.remedy.empty()) fmt::print("{:<9}Instead: {}\n", "", fmt::join(decision.remedy, "; "));
    }
}

int complain(const std::vector<Diagnostic>& diagnostics) {
    std::fflush(stdout);
    for (const Diagnostic& diagnostic : diagnostics) fmt::print(stderr, "{}\n", toText(diagnostic));
    return static_cast<int>(firstProblem(diagnostics));
}

void mentionEmulator(const std::vector<std::string>& targets) {
    if (std::ranges::count(targets, "cuda") > 0 && !runtime::findGpu().gpu)
        fmt::print(stderr, "heddle: no GPU was found, so CUDA runs on the emulator and is not timed\n");
}

} // namespace heddle::cli
