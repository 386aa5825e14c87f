#pragma once

#include "base/diagnostic.h"
#include "scalar/type.h"

#include <cstdint>
#include <cstring>
#include <span>

/// Reading and writing bytes whose type is known only at run time.
namespace heddle::measure {

/// Calls `visit` with a zero of the C++ type that stands for `type`.
template <class Visit>
auto withType(scalar::Type type, Visit visit) {
    using enum scalar::Type;
    switch (type) {
    case I8: return visit(std::int8_t{});
    case I16: return visit(std::int16_t{});
    case I32: return visit(std::int32_t{});
    case I64: return visit(std::int64_t{});
    case Bool:
    case U8: return visit(std::uint8_t{});
    case U16: return visit(std::uint16_t{});
    case U32: return visit(std::uint32_t{});
    case U64: return visit(std::uint64_t{});
    case F32: return visit(0.0F);
    case F64: return visit(0.0);
    case LongDouble: return visit(0.0L);
    }
    throw CompilerBug("unknown scalar type");
}

template <class T>
T elementAt(const void* start, std::size_t index = 0) {
    T value;
    std::memcpy(static_cast<void*>(&value), static_cast<const std::byte*>(start) + index * sizeof(T),
                sizeof(T));
    return value;
}

/// Sets each element to the next number from `source`.
template <class Source>
void fillElements(std::span<std::byte> bytes, scalar::Type type, Source source) {
    withType(type, [&]<class T>(T value) {
        for (std::size_t offset = 0; offset + sizeof(T) <= bytes.size(); offset += sizeof(T)) {
            value = static_cast<T>(source());
            std::memcpy(&bytes[offset], &value, sizeof(T));
        }
    });
}

/// The shortest decimal text that reads back as the element.
std::string elementText(const void* start, scalar::Type type, std::size_t index = 0);

} // namespace heddle::measure
