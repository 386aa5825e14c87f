#pragma once

#include "target/target.h"

#include <cstdint>

namespace heddle::runtime::emulator {

/// When an access was made, and by which thread of its block. 0 is before everything.
using Stamp = std::uint64_t;

/// Knows which accesses CUDA puts in order. The emulator runs one block at a time, and within it one thread
/// at a time from barrier to barrier, but a GPU promises less: only launches and barriers order anything.
class Clock {
public:
    void startLaunch() { m_launch = m_interval + threads; }
    void startBlock() {
        passBarrier();
        m_block = m_interval;
    }
    void passBarrier() { m_interval += threads; }
    void switchTo(int thread) { m_now = m_interval + thread; }

    Stamp now() const { return m_now; }
    static int threadOf(Stamp stamp) { return static_cast<int>(stamp % threads); }

    bool inOtherBlock(Stamp earlier) const { return earlier >= m_launch && earlier < m_block; }
    bool inOtherThread(Stamp earlier) const { return earlier >= m_interval && earlier != m_now; }

private:
    static constexpr Stamp threads = GpuLimits::threadsPerBlock;
    Stamp m_launch = 0;
    Stamp m_block = 0;
    Stamp m_interval = 0;
    Stamp m_now = 0;
};

} // namespace heddle::runtime::emulator
