#include "snapshot/figures.h"

#include <fmt/core.h>

#include <array>

namespace heddle {

std::string formatSeconds(double seconds) {
    constexpr std::array units{"s", "ms", "µs", "ns"};
    std::size_t unit = 0;
    // The thresholds allow for rounding: 0.9996 s is "1.00 s", not "1000 ms".
    for (; seconds < 0.9995 && unit + 1 < units.size(); ++unit) seconds *= 1000;
    return fmt::format("{:.{}f} {}", seconds, seconds < 9.995 ? 2 : seconds < 99.95 ? 1 : 0, units[unit]);
}

std::optional<double> speedUp(const Interval& baseline, const Interval& variant) {
    if (baseline.low <= variant.high && variant.low <= baseline.high) return std::nullopt;
    return baseline.median / variant.median;
}

std::string formatBytes(double bytes) {
    constexpr std::array units{"bytes", "kB", "MB", "GB", "TB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) bytes /= 1000;
    return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

} // namespace heddle
