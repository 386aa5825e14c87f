#pragma once

#include "base/diagnostic.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace heddle {

enum class Device { Cpu, Gpu, Emulator };

/// A median with its 95% confidence interval.
struct Interval {
    double median = 0;
    double low = 0;
    double high = 0;
};

/// What the emulator counted.
struct Counters {
    std::uint64_t launches = 0;
    std::uint64_t globalSectors = 0;
    std::uint64_t idealSectors = 0;
    double lanesPerRequest = 0;
    std::uint64_t sharedRequests = 0;
    std::uint64_t bankConflicts = 0;
    std::optional<std::uint64_t> spillBytes; ///< From NVRTC; unset without it.
};

struct Measurement {
    std::string label;
    Device device = Device::Cpu;
    std::string deviceName;
    bool correct = false;
    std::string verdict; ///< How the outputs compared with the reference, or why there were none.
    int kernels = 0;
    std::optional<Interval> seconds; ///< Unset on the emulator, and for a variant that is not correct.
    int runs = 0;
    double compileSeconds = 0;
    double transferSeconds = 0;
    std::optional<Counters> counters;
    std::vector<std::string> notes;
};

/// Variants measured side by side in one run.
struct Report {
    std::vector<Diagnostic> diagnostics;
    std::string inputs; ///< Where they came from, and their sizes.
    std::string toolchain;
    std::optional<Measurement> baseline; ///< The user's own code at `-O3 -march=native`.
    std::vector<Measurement> variants;   ///< In the order asked for. Empty if nothing could run.
};

} // namespace heddle
