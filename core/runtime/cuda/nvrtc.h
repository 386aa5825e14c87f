#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// NVIDIA's run-time compiler, loaded on first use. It needs no GPU.
namespace heddle::runtime {

inline constexpr std::string_view howToGetNvrtc =
    "Install the CUDA Toolkit, version 11.8 or later, from NVIDIA or as nvidia-cuda-toolkit from Debian's "
    "non-free. If it is neither in /usr/local/cuda nor on the library path, set CUDA_HOME.";

/// What ptxas reports.
struct Resources {
    std::uint64_t registers = 0;   ///< The most that any kernel uses.
    std::uint64_t sharedBytes = 0; ///< Likewise.
    std::uint64_t spillBytes = 0;  ///< Stores and loads, over all kernels.
};

struct DeviceCode {
    int architecture = 0; ///< 90 for sm_90.
    std::string ptx;
    /// What the driver loads: a cubin, or PTX for a GPU that is newer than NVRTC.
    std::string image;
    std::optional<Resources> resources; ///< Known for a cubin.
};

/// "13.0", or nothing if NVRTC is not installed.
std::optional<std::string> nvrtcVersion();

/// Throws `Error` if NVRTC is not installed or rejects the text.
DeviceCode compileCuda(const std::string& text, bool exact, int architecture);

} // namespace heddle::runtime
