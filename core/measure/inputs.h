#pragma once

#include "measure/job.h"
#include "measure/objects.h"

#include <span>

namespace heddle::measure {

/// A stretch of the program's memory that holds one type.
struct Array {
    std::string name;
    std::span<std::byte> bytes;
    std::optional<scalar::Type> type;
    std::size_t origin = 0; ///< The offset that the name points at, from which subscripts count.
    bool isScalar = false;
};

/// A copy of each array's bytes.
using Image = std::vector<std::vector<std::byte>>;

/// One call of the entry: its arguments, and all the memory that it can reach and change, in place.
class Inputs {
public:
    /// `arguments` are as a thunk takes them, and `names` says what each is. Overwrites the arrays for which
    /// the source names a file.
    Inputs(const Job& job, const Objects& objects, const std::vector<std::string>& names, void** arguments);
    Inputs(const Inputs&) = delete;
    Inputs& operator=(const Inputs&) = delete;

    void** arguments() const { return m_arguments; }
    void* result() { return m_result.data(); }

    /// The return value is one of them.
    const std::vector<Array>& arrays() const { return m_arrays; }

    /// "n = 100, A: 10000 × double"
    const std::string& description() const { return m_description; }

    Image save() const;
    void restore(const Image& image, std::size_t array) const;

private:
    void** m_arguments;
    alignas(64) std::array<std::byte, 64> m_result{};
    std::vector<Array> m_arrays;
    std::string m_description;
};

} // namespace heddle::measure
