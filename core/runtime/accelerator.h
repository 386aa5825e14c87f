#pragma once

#include "runtime/jit/library.h"
#include "snapshot/measurement.h"

#include <array>

namespace heddle::runtime {

struct Launch {
    std::string_view kernel;
    std::array<long, 3> grid{};
    std::array<int, 3> block{};
    void** arguments = nullptr;

    long threadsPerBlock() const { return static_cast<long>(block[0]) * block[1] * block[2]; }
};

/// What an accelerator has done since it was last asked.
struct Activity {
    std::uint64_t launches = 0;
    double kernelSeconds = 0; ///< On a GPU, from the first launch to the end of the last, per region.
    double transferSeconds = 0;
    std::optional<Counters> counters; ///< On the emulator.
};

/// A GPU or the emulator, loaded with one text's kernels. Every member throws `Error` on failure, after which
/// it is not to be used.
class Accelerator {
public:
    virtual ~Accelerator() = default;

    virtual Device kind() const = 0;
    virtual std::string name() const = 0;

    /// Fresh memory, aligned to 256 bytes, in which every bit is set: NaN, or -1.
    virtual std::uintptr_t allocate(std::size_t bytes) = 0;
    virtual void release(std::uintptr_t start) = 0;
    virtual void upload(std::uintptr_t to, const void* from, std::size_t bytes) = 0;
    virtual void download(void* to, std::uintptr_t from, std::size_t bytes) = 0;
    virtual void launch(const Launch& launch) = 0;
    virtual Activity takeActivity() = 0;
};

/// The functions of heddle_device.h. They act on the accelerator last given to `makeCurrent`, and throw
/// through the generated code that called them.
Symbols deviceInterface();
void makeCurrent(Accelerator* accelerator);

/// Throws `Error` if no CUDA device would accept the launch.
void checkLimits(const Launch& launch);

} // namespace heddle::runtime
