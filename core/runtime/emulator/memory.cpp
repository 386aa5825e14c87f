#include "runtime/emulator/memory.h"

#include "base/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace heddle::runtime::emulator {
namespace {

constexpr unsigned char poisonByte = 0xFF;

} // namespace

Buffer::Buffer(std::size_t bytes, std::string name) : m_name(std::move(name)), m_bytes(bytes, poisonByte) {}

void Buffer::poison() { std::ranges::fill(m_bytes, poisonByte); }

void Buffer::refine(std::size_t step) {
    const int grain = std::min(m_grain, std::countr_zero(step));
    std::vector<History> finer((size() >> grain) + 1);
    if (!m_history.empty())
        for (std::size_t cell = 0; cell < finer.size(); ++cell)
            finer[cell] = m_history[cell >> (m_grain - grain)];
    m_history = std::move(finer);
    m_grain = grain;
}

std::uintptr_t Memory::add(Buffer buffer) {
    if (m_released.empty()) {
        m_buffers.push_back(std::move(buffer));
        return addressOf(m_buffers.size() - 1);
    }
    const std::uintptr_t start = m_released.back();
    m_released.pop_back();
    *find(start) = std::move(buffer);
    return start;
}

void Memory::release(std::uintptr_t start) {
    Buffer* buffer = find(start);
    if (!buffer || buffer->size() == 0 || offsetOf(start) != 0)
        throw Error(Problem::RunFailed, "the host code releases device memory that is not allocated");
    *buffer = {};
    m_released.push_back(start);
}

unsigned char* Memory::range(std::uintptr_t address, std::size_t bytes) {
    Buffer* buffer = find(address);
    if (!buffer || !buffer->holds(offsetOf(address), bytes))
        throw Error(Problem::RunFailed,
                    fmt::format("a transfer of {} bytes reaches outside its device allocation", bytes));
    return buffer->data() + offsetOf(address);
}

} // namespace heddle::runtime::emulator
