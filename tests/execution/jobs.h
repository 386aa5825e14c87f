#pragma once

#include "measure/supervisor.h"
#include "support.h"

#include <algorithm>

/// Jobs written by hand, so that a candidate can be as wrong as a test needs.
namespace heddle::testing {

inline c::Variable number(std::string name, scalar::Type type = scalar::Type::I32) {
    return {std::move(name), type};
}

inline c::Variable pointer(std::string name, std::optional<scalar::Type> type = scalar::Type::F64) {
    return {std::move(name), type, true};
}

inline Span between(const std::string& text, std::size_t begin, std::size_t end) {
    return {static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end),
            1 + static_cast<int>(std::count(text.data(), text.data() + begin, '\n'))};
}

/// The entry is `kernel`, and its region lies between `/*[*/` and `/*]*/`. Candidates define `int
/// region(...)` with the given signature, and are called with the given arguments.
inline measure::Job jobOf(const std::string& text, std::vector<c::Variable> parameters,
                          const std::string& signature, const std::string& arguments) {
    const c::Splice splice{between(text, text.find("/*[*/"), text.find("/*]*/")), "region",
                           "int region(" + signature + ");", "region(" + arguments + ")"};
    const std::size_t brace = text.find('{', text.find("kernel("));
    return {.source = {.path = "prögram one.c", .text = text},
            .entry = {.name = "kernel",
                      .body = between(text, brace, brace + 1),
                      .parameters = std::move(parameters),
                      .splices = {splice}},
            .assumptions = {{"x and y overlap"}},
            .timed = false};
}

/// `kernel(int n, double* x, double* y)` with the given region, on line 3, and `main`, on line 5.
inline measure::Job vectorJob(const std::string& region, const std::string& main) {
    return jobOf("#include <stdio.h>\n"
                 "void* malloc(unsigned long); static void kernel(int n, double* x, double* y) {\n"
                 "/*[*/" +
                     region +
                     "/*]*/\n}\n"
                     "int main(int argc, char** argv) { " +
                     main + " }\n",
                 {number("n"), pointer("x"), pointer("y")}, "int, double*, double*", "n, x, y");
}

inline std::string vectorCode(const std::string& body) {
    return "int region(int n, double* x, double* y) { " + body + " return 0; }";
}

inline measure::Candidate onCpu(const std::string& body, std::string label = "variant") {
    return {.label = std::move(label), .c = vectorCode(body), .kernels = 1};
}

inline const std::string doubling = "for (int i = 0; i < n; i++) y[i] = 2 * x[i];";
inline const std::string rampMain =
    "static double x[100], y[100]; for (int i = 0; i < 100; i++) x[i] = i + 0.5; kernel(100, x, y);";

/// Doubles x into y with the kernel `twice`, unless the guard returns.
inline measure::Candidate onCuda(const std::string& guard = "", const std::string& condition = "i < n") {
    return {.label = "cuda",
            .target = Target::Cuda,
            .c = "#include \"heddle_device.h\"\n" + vectorCode(guard + R"(
                void* from = heddle_allocate(0, 8 * n);
                void* to = heddle_allocate(0, 8 * n);
                heddle_upload(from, x, 0, 8 * n);
                heddle_launch("twice", (n + 31) / 32, 1, 1, 32, 1, 1, (void*[]){&n, &from, &to});
                heddle_download(y, to, 0, 8 * n);
                heddle_release(from, 0, 8 * n);
                heddle_release(to, 0, 8 * n);)"),
            .cuda = "extern \"C\" __global__ void twice(int n, const double* x, double* y) {\n"
                    "    int i = blockIdx.x * blockDim.x + threadIdx.x;\n"
                    "    if (" +
                    condition + ") y[i] = 2 * x[i];\n}\n",
            .kernels = 1};
}

inline measure::Supervision supervision(double timeLimit = measure::defaultTimeLimit) {
    return {HEDDLE_BIN_DIR "/heddle", timeLimit};
}

inline Report measured(measure::Job job, std::vector<measure::Candidate> candidates) {
    job.candidates = std::move(candidates);
    Report report = measure::measure(job, supervision());
    if (!report.baseline) qWarning("%s", toText(report.diagnostics.at(0)).c_str());
    return report;
}

inline std::string notesOf(const Measurement& measurement) {
    std::string text;
    for (const std::string& note : measurement.notes) text += note + '\n';
    return text;
}

} // namespace heddle::testing
