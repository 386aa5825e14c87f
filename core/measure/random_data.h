#pragma once

#include "measure/inputs.h"

#include <deque>

/// Seeded, so that every run sees the same values.
namespace heddle::measure {

/// The arguments that `Job::generated` asks for. Adds their arrays to the program's objects, and fills the
/// entry's global arrays of floating-point zeros too.
class GeneratedArguments {
public:
    /// `names` are those of the thunk's arguments.
    GeneratedArguments(const Job& job, const std::vector<std::string>& names, Objects& objects);

    void** pointers() { return m_pointers.data(); }

private:
    /// Aligned for any vector, and poisoned.
    std::span<std::byte> allocate(std::size_t bytes);

    std::deque<std::vector<std::byte>> m_storage;
    std::vector<void*> m_pointers;
};

/// The image with other values in its floating-point arrays, or nothing if it has none. The values are not
/// negative and, where possible, within the range of those that they replace.
std::optional<Image> withRandomFloats(const std::vector<Array>& arrays, Image image);

} // namespace heddle::measure
