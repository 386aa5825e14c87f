#include "measure/difference.h"

#include "measure/elements.h"

#include <cmath>

namespace heddle::measure {
namespace {

/// Its range holds the square of any double.
using Wide = long double;

template <class T>
Wide rootMeanSquare(const std::byte* elements, std::size_t count) {
    Wide sum = 0;
    std::size_t finite = 0;
    for (std::size_t index = 0; index < count; ++index)
        if (const T value = elementAt<T>(elements, index); std::isfinite(value)) {
            sum += static_cast<Wide>(value) * value;
            ++finite;
        }
    return finite == 0 ? 0 : std::sqrt(sum / finite);
}

template <class T>
bool areIdentical(T actual, T expected) {
    if (actual == expected) return std::signbit(actual) == std::signbit(expected);
    return std::isnan(actual) && std::isnan(expected);
}

template <class T>
double errorOf(T actual, T expected, Wide scale) {
    if (actual == expected) return 0;
    if (std::is_integral_v<T> || !std::isfinite(actual) || !std::isfinite(expected)) return INFINITY;
    return static_cast<double>(std::abs(Wide(actual) - expected) / (std::abs(Wide(expected)) + scale));
}

} // namespace

double toleranceOf(scalar::Type type) {
    return !isFloat(type) ? 0 : type == scalar::Type::F32 ? 1e-4 : 1e-10;
}

Difference differenceOf(std::span<const std::byte> actual, std::span<const std::byte> expected,
                        scalar::Type type) {
    if (std::memcmp(actual.data(), expected.data(), expected.size()) == 0) return {};
    const double tolerance = toleranceOf(type);
    return withType(type, [&]<class T>(T) {
        const std::size_t count = expected.size() / sizeof(T);
        const Wide scale = rootMeanSquare<T>(expected.data(), count);
        Difference difference;
        for (std::size_t index = 0; index < count; ++index) {
            const T got = elementAt<T>(actual.data(), index);
            const T wanted = elementAt<T>(expected.data(), index);
            if (areIdentical(got, wanted)) continue;
            const double error = errorOf(got, wanted, scale);
            if (difference.unequal++ == 0 || error > difference.error) {
                difference.error = error;
                difference.worst = index;
            }
            if (error <= tolerance) continue;
            ++difference.beyondTolerance;
            if (std::isfinite(wanted)) ++difference.finiteBeyond;
        }
        return difference;
    });
}

} // namespace heddle::measure
