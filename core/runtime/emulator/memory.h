#pragma once

#include "runtime/emulator/clock.h"

#include <optional>
#include <string>
#include <vector>

namespace heddle::runtime::emulator {

/// An access that nothing orders with the present one.
struct Conflict {
    Stamp stamp = 0;
    bool wrote = false;
};

/// An allocation in global memory, or a shared array, with the history that finds races in it.
class Buffer {
public:
    Buffer() = default;
    /// Only a shared array has a name.
    explicit Buffer(std::size_t bytes, std::string name = {});

    bool isShared() const { return !m_name.empty(); }
    const std::string& name() const { return m_name; }
    std::size_t size() const { return m_bytes.size(); }
    unsigned char* data() { return m_bytes.data(); }
    bool holds(std::int64_t offset, std::size_t bytes) const {
        return offset >= 0 && offset + bytes <= size();
    }
    void poison();

    /// Records an access within the buffer, unless it races with an earlier one.
    std::optional<Conflict> touch(std::size_t offset, std::size_t bytes, bool writes, const Clock& clock) {
        if (m_history.empty() || ((offset | bytes) & ((1U << m_grain) - 1)) != 0) refine(offset | bytes);
        // Each block has shared memory of its own.
        const auto races = [&](Stamp earlier) {
            return clock.inOtherThread(earlier) || (clock.inOtherBlock(earlier) && !isShared());
        };
        History* const end = m_history.data() + ((offset + bytes) >> m_grain);
        for (History* cell = m_history.data() + (offset >> m_grain); cell != end; ++cell) {
            if (races(cell->write)) return Conflict{cell->write, true};
            // One reader is enough to remember: one that races with this thread will race with all later
            // ones.
            if (!races(cell->read))
                (writes ? cell->write : cell->read) = clock.now();
            else if (writes)
                return Conflict{cell->read, false};
        }
        return std::nullopt;
    }

private:
    struct History {
        Stamp write = 0;
        Stamp read = 0;
    };

    /// Makes the history fine enough to tell multiples of `step` bytes apart.
    void refine(std::size_t step);

    std::string m_name;
    std::vector<unsigned char> m_bytes;
    std::vector<History> m_history;
    int m_grain = 4; ///< A cell of history covers 2^grain bytes.
};

/// The device's address space. An address holds a buffer's number and an offset, so a stray access never
/// lands in a neighbour, and host code that follows a device pointer crashes as it would with a GPU.
class Memory {
public:
    static constexpr std::uintptr_t addressOf(std::size_t buffer) {
        return tag + (buffer << spanBits) + span / 2;
    }
    static constexpr std::int64_t offsetOf(std::uintptr_t address) { return address % span - span / 2; }

    /// Numbers buffers from 0.
    std::uintptr_t add(Buffer buffer);
    void release(std::uintptr_t start);

    /// The buffer that the address was derived from, or null. One that was released is empty.
    Buffer* find(std::uintptr_t address) {
        const std::size_t number = (address - tag) >> spanBits;
        return number < m_buffers.size() ? &m_buffers[number] : nullptr;
    }

    /// Where a transfer's bytes are. Throws `Error` unless one allocation holds them all.
    unsigned char* range(std::uintptr_t address, std::size_t bytes);

private:
    static constexpr std::uintptr_t tag = 1UL << 62;
    static constexpr int spanBits = 42;
    static constexpr std::uintptr_t span = 1UL << spanBits;

    std::vector<Buffer> m_buffers;
    std::vector<std::uintptr_t> m_released;
};

} // namespace heddle::runtime::emulator
