#include "measure/random_data.h"

#include "base/numbers.h"
#include "measure/elements.h"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace heddle::measure {
namespace {

using scalar::Type;

class Random {
public:
    /// With values in [low, high), rounded down for an integer type.
    void fill(std::span<std::byte> bytes, Type type, double low, double high) {
        fillElements(bytes, type,
                     [&] { return low + (high - low) * 0x1p-53 * static_cast<double>(m_bits() >> 11); });
    }

    /// Integers are positive, as they may be divisors.
    void fill(std::span<std::byte> bytes, Type type) {
        if (type == Type::Bool) return fill(bytes, type, 0, 2);
        isFloat(type) ? fill(bytes, type, -1, 1) : fill(bytes, type, 1, 100);
    }

private:
    std::mt19937_64 m_bits;
};

void parseInto(std::span<std::byte> slot, const c::Variable& parameter, const std::string& text) {
    withType(*parameter.type, [&]<class T>(T) {
        const std::optional<T> value = parseNumber<T>(text);
        if (!value)
            throw Error(Problem::InvalidInput, fmt::format("{} is not a value for {}, whose type is {}", text,
                                                           parameter.name, spelling(*parameter.type)));
        std::memcpy(slot.data(), &*value, sizeof(T));
    });
}

void requireRoomFor(const Job& job) {
    // The checker keeps the inputs, the expected outputs and the actual ones beside the arrays themselves.
    constexpr double copies = 4;
    double bytes = 0;
    for (std::size_t index = 0; index < job.entry.parameters.size(); ++index)
        if (const c::Variable& parameter = job.entry.parameters[index]; parameter.type) {
            const GeneratedArgument& wanted = job.generated->at(index);
            bytes +=
                (static_cast<double>(wanted.end) - std::min(wanted.first, 0L)) * byteSize(*parameter.type);
        }
    const double memory = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
    if (copies * bytes > memory)
        throw Error(Problem::InvalidInput,
                    fmt::format("checking at these sizes needs {:.3g} GB, and this machine has {:.3g} GB",
                                copies * bytes / 1e9, memory / 1e9));
}

void fillGlobals(const c::EntryPoint& entry, const Objects& objects, Random& random) {
    for (const c::Variable& global : entry.globals)
        for (const auto& [start, object] : objects) {
            if (object.name != global.name || !global.isArray || !global.type || !isFloat(*global.type))
                continue;
            const std::span bytes(start, object.bytes);
            if (std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{}; }))
                random.fill(bytes, *global.type);
        }
}

/// The part of [least, greatest] finite element that is not negative, or [0, 1] if that is no range.
std::pair<double, double> rangeOf(std::span<const std::byte> bytes, Type type) {
    double low = INFINITY;
    double high = 0;
    withType(type, [&]<class T>(T) {
        for (std::size_t index = 0; index < bytes.size() / sizeof(T); ++index)
            if (const auto value = static_cast<double>(elementAt<T>(bytes.data(), index));
                std::isfinite(value)) {
                low = std::min(low, std::max(value, 0.0));
                high = std::max(high, value);
            }
    });
    return low < high ? std::pair(low, high) : std::pair(0.0, 1.0);
}

} // namespace

GeneratedArguments::GeneratedArguments(const Job& job, const std::vector<std::string>& names,
                                       Objects& objects) {
    const std::vector<c::Variable>& parameters = job.entry.parameters;
    for (const c::Variable& parameter : parameters)
        if (!parameter.type)
            throw Error(Problem::Unsupported,
                        fmt::format("cannot make up a value for {}; call {} from a main function instead",
                                    parameter.name, job.entry.name));
    // Returning a struct, or an old-style definition, changes what is really passed.
    if (!std::ranges::equal(names, parameters, {}, {}, &c::Variable::name))
        throw Error(
            Problem::Unsupported,
            fmt::format("cannot make up a call of {}; call it from a main function instead", job.entry.name));
    requireRoomFor(job);

    Random random;
    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const c::Variable& parameter = parameters[index];
        const GeneratedArgument& wanted = job.generated->at(index);
        const Type type = *parameter.type;
        const std::span<std::byte> slot = allocate(sizeof(long double));
        m_pointers.push_back(slot.data());
        if (!parameter.isPointer) {
            wanted.value.empty() ? random.fill(slot, type) : parseInto(slot, parameter, wanted.value);
            continue;
        }
        const std::size_t before = -std::min(wanted.first, 0L) * byteSize(type);
        const std::span<std::byte> array = allocate(before + std::max(wanted.end, 0L) * byteSize(type));
        wanted.indexLimit ? random.fill(array, type, 0, *wanted.indexLimit) : random.fill(array, type);
        objects[array.data()] = {.start = array.data(), .bytes = array.size(), .type = type};
        const std::byte* const pointer = array.data() + before;
        std::memcpy(slot.data(), static_cast<const void*>(&pointer), sizeof pointer);
    }
    fillGlobals(job.entry, objects, random);
}

std::span<std::byte> GeneratedArguments::allocate(std::size_t bytes) {
    constexpr std::size_t alignment = 64;
    std::vector<std::byte>& storage = m_storage.emplace_back(bytes + 2 * alignment, std::byte{0xFF});
    return {storage.data() + alignment - reinterpret_cast<std::uintptr_t>(storage.data()) % alignment, bytes};
}

std::optional<Image> withRandomFloats(const std::vector<Array>& arrays, Image image) {
    Random random;
    bool changed = false;
    for (std::size_t index = 0; index < arrays.size(); ++index) {
        const Array& array = arrays[index];
        if (array.isScalar || !array.type || !isFloat(*array.type)) continue;
        const auto [low, high] = rangeOf(image[index], *array.type);
        random.fill(image[index], *array.type, low, high);
        changed = true;
    }
    return changed ? std::optional(std::move(image)) : std::nullopt;
}

} // namespace heddle::measure
