#include "runtime/emulator/traffic.h"

#include <algorithm>
#include <utility>

namespace heddle::runtime::emulator {
namespace {

constexpr std::size_t sectorBytes = 32;
constexpr std::size_t bankBytes = 4;
constexpr std::size_t banks = 32;

using Addresses = std::span<const std::uintptr_t>;

/// Calls `visit(first, end)` so as to cover, once each, the units that accesses at sorted addresses touch.
template <std::size_t UnitBytes, class Visit>
void forEachRun(Addresses addresses, std::size_t bytes, Visit visit) {
    std::uintptr_t covered = 0;
    for (const std::uintptr_t address : addresses) {
        const std::uintptr_t end = (address + bytes + UnitBytes - 1) / UnitBytes;
        visit(std::max(covered, address / UnitBytes), end);
        covered = end;
    }
}

template <std::size_t UnitBytes>
std::size_t unitsTouched(Addresses addresses, std::size_t bytes) {
    std::size_t units = 0;
    forEachRun<UnitBytes>(addresses, bytes, [&](auto first, auto end) { units += end - first; });
    return units;
}

/// The passes beyond the first that the busiest bank needs. Lanes that want the same word share a pass.
std::size_t extraPasses(Addresses addresses, std::size_t bytes) {
    std::array<std::uint16_t, banks> words{};
    std::uint16_t busiest = 1;
    forEachRun<bankBytes>(addresses, bytes, [&](auto first, auto end) {
        for (auto word = first; word < end; ++word) busiest = std::max(busiest, ++words[word % banks]);
    });
    return busiest - 1;
}

} // namespace

void Traffic::countRequest(const Log& log, std::size_t turn) {
    std::array<std::uintptr_t, GpuLimits::warpSize> storage;
    const auto sortedAddresses = [&](int firstLane, int endLane) {
        auto* end = storage.data();
        for (int lane = firstLane; lane < std::min(endLane, log.lanes); ++lane)
            if (turn < log.count[lane]) *end++ = log.addresses[log.first[lane] + turn];
        if (!std::is_sorted(storage.data(), end)) std::sort(storage.data(), end);
        return Addresses(storage.data(), end);
    };
    if (log.shared) {
        ++m_counters.sharedRequests;
        // The banks serve 128 bytes at once, so 8-byte accesses go by half warps and 16-byte ones by
        // quarters.
        const int together = static_cast<int>(banks * bankBytes / std::clamp(log.bytes, bankBytes, 16UL));
        for (int lane = 0; lane < log.lanes; lane += together)
            m_counters.bankConflicts += extraPasses(sortedAddresses(lane, lane + together), log.bytes);
        return;
    }
    const Addresses addresses = sortedAddresses(0, GpuLimits::warpSize);
    ++m_globalRequests;
    m_globalLanes += addresses.size();
    m_counters.globalSectors += unitsTouched<sectorBytes>(addresses, log.bytes);
    m_counters.idealSectors += (unitsTouched<1>(addresses, log.bytes) + sectorBytes - 1) / sectorBytes;
}

void Traffic::finishWarp() {
    for (const int site : m_reached) {
        Log& log = m_logs[site];
        const std::span counts(log.count.data(), log.lanes);
        const std::size_t turns = std::ranges::max(counts);
        for (std::size_t turn = 0; turn < turns; ++turn) countRequest(log, turn);
        log.addresses.clear();
        std::ranges::fill(counts, 0);
    }
    m_reached.clear();
}

Counters Traffic::take() {
    Counters counters = std::exchange(m_counters, {});
    const auto lanes = static_cast<double>(std::exchange(m_globalLanes, 0));
    if (const std::uint64_t requests = std::exchange(m_globalRequests, 0))
        counters.lanesPerRequest = lanes / static_cast<double>(requests);
    return counters;
}

} // namespace heddle::runtime::emulator
