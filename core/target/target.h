#pragma once

#include <array>

namespace heddle {

enum class Target { Cpu, Cuda };

struct CpuModel {
    int threads = 1;
    int vectorBytes = 16;
    int vectorRegisters = 16;
    long level1Bytes = 32 << 10;
    long level2Bytes = 512 << 10;

    /// The machine this process runs on.
    static CpuModel host();
};

/// The limits that every CUDA device since compute capability 3.0 shares. Axes are x, y, z.
struct GpuLimits {
    static constexpr int warpSize = 32;
    static constexpr int threadsPerBlock = 1024;
    static constexpr std::array<int, 3> block{1024, 1024, 64};
    static constexpr std::array<long, 3> grid{2147483647, 65535, 65535};
    static constexpr long staticSharedBytes = 48 << 10;
};

} // namespace heddle
