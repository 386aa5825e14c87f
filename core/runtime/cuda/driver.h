#pragma once

#include "runtime/accelerator.h"

/// NVIDIA's driver, loaded on first use. Heddle uses the first device; CUDA_VISIBLE_DEVICES picks another.
namespace heddle::runtime {

struct Gpu {
    std::string name;
    int architecture = 0;      ///< 90 for sm_90.
    std::string driverVersion; ///< The newest CUDA that the driver supports.
};

struct GpuSearch {
    std::optional<Gpu> gpu;
    std::string whyNone;
};

const GpuSearch& findGpu();

/// That of the GPU, else sm_90.
int likelyArchitecture();

/// Compiles the kernels with NVRTC and loads them on the GPU that `findGpu` found.
std::unique_ptr<Accelerator> loadOnGpu(const std::string& cuda, bool exact);

} // namespace heddle::runtime
