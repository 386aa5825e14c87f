#include "measure/supervisor.h"

#include "measure/worker_process.h"
#include "runtime/cuda/driver.h"

#include <fmt/core.h>

#include <csignal>
#include <cstring>

namespace heddle::measure {
namespace {

using Diagnostics = std::vector<Diagnostic>;

/// Blames the first region for generated code, and the entry for the user's own.
Diagnostic located(Diagnostic diagnostic, const Job& job, bool generated) {
    if (!diagnostic.file.empty()) return diagnostic;
    diagnostic.file = job.source.path;
    diagnostic.where =
        generated && !job.entry.splices.empty() ? job.entry.splices.front().where : job.entry.body;
    return diagnostic;
}

std::string describe(const WorkerProcess::Ended& end) {
    if (end.signal == 0) return fmt::format("exited with status {}", end.status);
    return fmt::format("crashed: {}", strsignal(end.signal));
}

std::string describeSilence(const Supervision& supervision) {
    return fmt::format(
        "did not finish in {:g} s, and was stopped; --time-limit or HEDDLE_TIME_LIMIT allows more",
        supervision.timeLimit);
}

/// Why a worker gave no report.
struct Failure {
    std::optional<int> candidate;
    Diagnostics diagnostics;
};

std::variant<Report, Failure> attempt(const Job& job, const Supervision& supervision) {
    WorkerProcess worker(supervision.program, {.job = job});
    Progress last{"the worker"};
    const auto failure = [&](const std::string& fate) {
        std::string message = last.subject + ' ' + fate;
        const std::string& printed = worker.printed();
        if (const std::size_t end = printed.find_last_not_of('\n'); end != std::string::npos)
            message += ". Its last output:\n" + printed.substr(0, end + 1);
        return Failure{last.candidate, {{.problem = Problem::RunFailed, .message = std::move(message)}}};
    };
    for (;;) {
        auto news = worker.next(supervision.timeLimit);
        if (const auto* end = std::get_if<WorkerProcess::Ended>(&news)) return failure(describe(*end));
        Event* event = std::get_if<Event>(&news);
        if (!event) return failure(describeSilence(supervision));
        if (auto* report = std::get_if<Report>(event)) return std::move(*report);
        if (auto* errors = std::get_if<Diagnostics>(event))
            return Failure{last.candidate, std::move(*errors)};
        last = std::get<Progress>(*event);
    }
}

Measurement failed(const Candidate& candidate, const std::string& why) {
    const Device device = candidate.target == Target::Cpu ? Device::Cpu
                          : runtime::findGpu().gpu        ? Device::Gpu
                                                          : Device::Emulator;
    return {.label = candidate.label, .device = device, .verdict = why, .kernels = candidate.kernels};
}

} // namespace

Report measure(const Job& job, const Supervision& supervision) {
    std::variant<Report, Failure> outcome = attempt(job, supervision);
    const auto blame = [&](Report& report, const std::string& label, Diagnostic diagnostic) {
        if (!label.empty()) diagnostic.message = label + ": " + diagnostic.message;
        report.diagnostics.push_back(located(std::move(diagnostic), job, true));
    };
    if (Report* report = std::get_if<Report>(&outcome)) {
        for (const Measurement& variant : report->variants)
            if (!variant.correct)
                blame(*report, variant.label,
                      {.problem = Problem::RunFailed, .message = "wrong result: " + variant.verdict});
        return std::move(*report);
    }

    const auto& [culprit, errors] = std::get<Failure>(outcome);
    if (!culprit) {
        Report report;
        for (const Diagnostic& error : errors) report.diagnostics.push_back(located(error, job, false));
        return report;
    }
    // A fresh worker, since this one's memory or CUDA context may be ruined.
    Job rest = job;
    rest.candidates.erase(rest.candidates.begin() + *culprit);
    Report report = measure(rest, supervision);
    if (!report.baseline) return report;
    const Candidate& candidate = job.candidates.at(*culprit);
    report.variants.insert(report.variants.begin() + *culprit, failed(candidate, errors.front().message));
    for (Diagnostic error : errors) {
        // The user's own files were built before any candidate, so the input is not at fault.
        if (error.problem == Problem::InvalidInput) error.problem = Problem::RunFailed;
        blame(report, candidate.label, std::move(error));
    }
    return report;
}

int execute(const Job& job, const std::vector<std::string>& arguments, const Supervision& supervision,
            const std::function<void(const Diagnostic&)>& warn) {
    const auto failure = [&](const std::string& fate) {
        return Error(
            {located({.problem = Problem::RunFailed, .message = "the program " + fate}, job, false)});
    };
    WorkerProcess worker(supervision.program, {job, arguments});
    for (;;) {
        auto news = worker.next(supervision.timeLimit);
        if (const auto* end = std::get_if<WorkerProcess::Ended>(&news)) {
            // As a shell does, say nothing when the reader of the output has had enough.
            if (end->signal == SIGPIPE) return 128 + SIGPIPE;
            if (end->signal != 0) throw failure(describe(*end));
            return end->status;
        }
        Event* event = std::get_if<Event>(&news);
        if (!event) throw failure(describeSilence(supervision));
        auto& diagnostics = std::get<Diagnostics>(*event);
        for (Diagnostic& diagnostic : diagnostics) diagnostic = located(diagnostic, job, true);
        if (firstProblem(diagnostics) != Problem::None) throw Error(std::move(diagnostics));
        for (const Diagnostic& warning : diagnostics) warn(warning);
    }
}

} // namespace heddle::measure
