#include "measure/session.h"

#include "measure/checker.h"
#include "measure/timing.h"
#include "runtime/cuda/driver.h"
#include "runtime/cuda/nvrtc.h"
#include "runtime/jit/compiler.h"
#include "runtime/machine.h"
#include "runtime/stopwatch.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::measure {
namespace {

using runtime::Stopwatch;
using Announce = std::function<void(const Progress&)>;

/// The baseline or a candidate, on its way to a measurement.
struct Entrant {
    Progress identity;
    const Candidate* candidate = nullptr;
    std::unique_ptr<Executable> code;
    Measurement result;
    std::optional<std::uint64_t> spillBytes;
    bool canBeTimed = false;
};

Entrant compileBaseline(const Program& program) {
    const Stopwatch watch;
    Entrant entrant{.identity = {"the baseline"}, .code = std::make_unique<Executable>(program, false)};
    entrant.result = {
        .label = "baseline", .deviceName = runtime::cpuName(), .compileSeconds = watch.seconds()};
    return entrant;
}

/// Also proves that NVRTC accepts what the emulator ran.
std::optional<std::uint64_t> spillBytes(const Candidate& candidate) {
    if (!runtime::nvrtcVersion()) return std::nullopt;
    const auto used =
        runtime::compileCuda(candidate.cuda, candidate.exact, runtime::likelyArchitecture()).resources;
    return used ? std::optional(used->spillBytes) : std::nullopt;
}

Entrant compileCandidate(const Program& program, int index, const Announce& announce) {
    const Candidate& candidate = program.job().candidates[index];
    Entrant entrant{.identity = {"the variant", index}, .candidate = &candidate};
    announce({"compiling the variant", index});
    const Stopwatch watch;
    entrant.code = std::make_unique<Executable>(program, candidate);
    const runtime::Accelerator* accelerator = entrant.code->accelerator();
    entrant.result = {.label = candidate.label,
                      .device = accelerator ? accelerator->kind() : Device::Cpu,
                      .deviceName = accelerator ? accelerator->name() : runtime::cpuName(),
                      .kernels = candidate.kernels,
                      .compileSeconds = watch.seconds()};
    if (entrant.result.device == Device::Emulator) {
        announce({"NVRTC", index});
        entrant.spillBytes = spillBytes(candidate);
    }
    return entrant;
}

void check(Entrant& entrant, Checker& checker) {
    Measurement& result = entrant.result;
    const Finding first = checker.given().examine(*entrant.code, mustBeIdentical(entrant.candidate));
    result.notes = entrant.code->fallbacks();
    entrant.canBeTimed = true;
    if (runtime::Accelerator* accelerator = entrant.code->accelerator()) {
        const runtime::Activity activity = accelerator->takeActivity();
        result.counters = activity.counters;
        if (result.counters) result.counters->spillBytes = entrant.spillBytes;
        if (activity.launches == 0) result.notes.emplace_back("no kernel was launched");
        // A GPU time must cover all of the regions' work.
        entrant.canBeTimed = result.device == Device::Gpu && result.notes.empty();
    }
    checker.conclude(first, *entrant.code, entrant.candidate, result);
    entrant.canBeTimed &= result.correct;
}

Contender contenderFor(Entrant& entrant, Inputs& inputs, const Trial& trial, const Announce& announce) {
    runtime::Accelerator* gpu = entrant.code->accelerator();
    if (gpu) gpu->takeActivity();
    return {.beforeSample = [&] { announce(entrant.identity); },
            .run =
                [&, gpu, overhead = clockOverhead()] {
                    trial.restoreOutputs();
                    const Stopwatch watch;
                    entrant.code->run(inputs);
                    if (!gpu) return watch.seconds() - overhead;
                    const runtime::Activity activity = gpu->takeActivity();
                    entrant.result.transferSeconds = activity.transferSeconds;
                    return activity.kernelSeconds;
                }};
}

void time(std::vector<Entrant>& entrants, Inputs& inputs, const Trial& trial, const Announce& announce) {
    std::vector<Measurement*> results;
    std::vector<Contender> contenders;
    for (Entrant& entrant : entrants) {
        if (!entrant.canBeTimed) continue;
        results.push_back(&entrant.result);
        contenders.push_back(contenderFor(entrant, inputs, trial, announce));
    }
    trial.restore();
    const std::vector<std::vector<double>> samples = sampleSideBySide(contenders);
    for (std::size_t index = 0; index < results.size(); ++index) {
        Measurement& result = *results[index];
        result.seconds = medianInterval(samples[index]);
        result.runs = static_cast<int>(samples[index].size());
        if (result.runs < samplesForInterval)
            result.notes.push_back(
                fmt::format("too slow for a 95% interval: the range of {} timed run{} stands in for it",
                            result.runs, result.runs == 1 ? "" : "s"));
    }
}

std::string toolchainOf(const Job& job) {
    std::string toolchain = runtime::clangVersion();
    if (std::ranges::count(job.candidates, Target::Cuda, &Candidate::target) == 0) return toolchain;
    if (const auto version = runtime::nvrtcVersion()) toolchain += ", NVRTC " + *version;
    if (const auto& gpu = runtime::findGpu().gpu) toolchain += ", driver for CUDA " + gpu->driverVersion;
    return toolchain;
}

std::string describeInputs(const Job& job, const Inputs& inputs) {
    std::string text = job.generated ? "generated" : "captured from main";
    for (const auto& [name, path] : job.source.inputs) text += fmt::format(", {} from {}", name, path);
    return inputs.description().empty() ? text : fmt::format("{} ({})", text, inputs.description());
}

} // namespace

void measureHere(const Job& job, const Announce& announce, const std::function<void(const Report&)>& finish) {
    announce({"the compiler"});
    Program program(job);
    std::vector<Entrant> entrants;
    entrants.push_back(compileBaseline(program));
    for (int index = 0; index < std::ssize(job.candidates); ++index)
        entrants.push_back(compileCandidate(program, index, announce));

    announce({job.generated ? "making the inputs" : "main, before it called " + job.entry.name + ","});
    program.withInputs([&](Inputs& inputs) {
        Progress progress{job.entry.name + ", as written,"};
        Checker checker(program, inputs, [&] { announce(progress); });
        for (Entrant& entrant : entrants) {
            progress = entrant.identity;
            check(entrant, checker);
        }
        if (job.timed) time(entrants, inputs, checker.given(), announce);

        Report report{.inputs = describeInputs(job, inputs), .toolchain = toolchainOf(job)};
        for (Entrant& entrant : entrants)
            (entrant.candidate ? report.variants.emplace_back() : report.baseline.emplace()) = entrant.result;
        finish(report);
    });
}

} // namespace heddle::measure
