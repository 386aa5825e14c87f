#include "runtime/accelerator.h"

#include "target/target.h"

#include <fmt/core.h>

#include <bit>

namespace heddle::runtime {
namespace {

Accelerator* current = nullptr;

/// How far the allocation for [first, end) starts from its base, which leaves both aligned.
long startOffset(long first) { return first & ~255L; }

std::uintptr_t at(const void* base, long offset) { return reinterpret_cast<std::uintptr_t>(base) + offset; }

void* allocate(long first, long end) {
    if (first >= end) return nullptr;
    const std::uintptr_t start = current->allocate(end - startOffset(first));
    return std::bit_cast<void*>(start - startOffset(first));
}

void release(void* device, long first, long end) {
    if (first < end) current->release(at(device, startOffset(first)));
}

void upload(void* device, const char* host, long first, long end) {
    if (first < end) current->upload(at(device, first), host + first, end - first);
}

void download(char* host, const void* device, long first, long end) {
    if (first < end) current->download(host + first, at(device, first), end - first);
}

void launch(const char* kernel, long gridX, long gridY, long gridZ, int blockX, int blockY, int blockZ,
            void** arguments) {
    current->launch({kernel, {gridX, gridY, gridZ}, {blockX, blockY, blockZ}, arguments});
}

} // namespace

Symbols deviceInterface() {
    return {{"heddle_allocate", addressOf(allocate)},
            {"heddle_release", addressOf(release)},
            {"heddle_upload", addressOf(upload)},
            {"heddle_download", addressOf(download)},
            {"heddle_launch", addressOf(launch)}};
}

void makeCurrent(Accelerator* accelerator) { current = accelerator; }

void checkLimits(const Launch& launch) {
    const auto require = [&](long count, long limit, const char* what, const char* where) {
        if (count < 1 || count > limit)
            throw Error(Problem::RunFailed, fmt::format("{} is launched with {} {} {}; CUDA allows 1 to {}",
                                                        launch.kernel, count, what, where, limit));
    };
    constexpr std::array axes{"along x", "along y", "along z"};
    for (std::size_t axis = 0; axis < axes.size(); ++axis) {
        require(launch.grid[axis], GpuLimits::grid[axis], "blocks", axes[axis]);
        require(launch.block[axis], GpuLimits::block[axis], "threads", axes[axis]);
    }
    require(launch.threadsPerBlock(), GpuLimits::threadsPerBlock, "threads", "in a block");
}

} // namespace heddle::runtime
