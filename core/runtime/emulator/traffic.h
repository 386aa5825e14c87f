#pragma once

#include "snapshot/measurement.h"
#include "target/target.h"

#include <array>
#include <span>

namespace heddle::runtime::emulator {

/// Rebuilds a warp's memory requests from lanes that run one after another, and counts what they cost.
/// Between two barriers, the k-th time that each lane reaches a site makes one request.
class Traffic {
public:
    explicit Traffic(std::size_t sites) : m_logs(sites) {}

    /// `lanes` is the number of threads in the warp.
    void switchTo(int lane, int lanes) {
        m_lane = lane;
        m_alone = lanes == 1;
    }

    void record(int site, std::uintptr_t address, std::size_t bytes, bool shared) {
        Log& log = m_logs[site];
        if (log.addresses.empty()) m_reached.push_back(site);
        if (log.count[m_lane]++ == 0) log.first[m_lane] = log.addresses.size();
        log.addresses.push_back(address);
        log.lanes = m_lane + 1;
        log.bytes = bytes;
        log.shared = shared;
        // A whole program can run on one thread, and its log would have no end.
        if (m_alone) finishWarp();
    }

    /// Call when the last lane has reached a barrier or returned.
    void finishWarp();

    /// The counts since the last call, apart from launches and spills.
    Counters take();

private:
    /// The addresses that went through a site, lane after lane.
    struct Log {
        std::vector<std::uintptr_t> addresses;
        std::array<std::size_t, GpuLimits::warpSize> first{};
        std::array<std::size_t, GpuLimits::warpSize> count{};
        int lanes = 0;
        std::size_t bytes = 0;
        bool shared = false;
    };

    void countRequest(const Log& log, std::size_t turn);

    std::vector<Log> m_logs;
    std::vector<int> m_reached;
    int m_lane = 0;
    bool m_alone = false;
    Counters m_counters;
    std::uint64_t m_globalRequests = 0;
    std::uint64_t m_globalLanes = 0;
};

} // namespace heddle::runtime::emulator
