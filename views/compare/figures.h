#pragma once

#include "snapshot/measurement.h"

#include <fmt/core.h>

namespace heddle {

inline std::string formatSeconds(double seconds) {
    if (seconds >= 0.9995) return fmt::format("{:.2f} s", seconds);
    return seconds >= 0.9995e-3 ? fmt::format("{:.3g} ms", seconds * 1e3)
                                : fmt::format("{:.3g} µs", seconds * 1e6);
}

/// Unset if the intervals overlap.
inline std::optional<double> speedUp(const Interval& baseline, const Interval& variant) {
    if (variant.low <= baseline.high && baseline.low <= variant.high) return std::nullopt;
    return baseline.median / variant.median;
}

} // namespace heddle
