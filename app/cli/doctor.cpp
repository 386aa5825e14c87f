#include "commands.h"
#include "json_output.h"
#include "runtime/cuda/driver.h"
#include "runtime/cuda/nvrtc.h"
#include "runtime/jit/compiler.h"
#include "runtime/machine.h"
#include "target/target.h"

#include <fmt/core.h>

namespace heddle::cli {
namespace {

std::string describeCpu() {
    const CpuModel cpu = CpuModel::host();
    return fmt::format("{}; {} vector registers of {} bits; {} KiB L1 and {} KiB L2 cache",
                       runtime::cpuName(), cpu.vectorRegisters, 8 * cpu.vectorBytes, cpu.level1Bytes >> 10,
                       cpu.level2Bytes >> 10);
}

/// Throws `Error` if compiled code cannot run, or cannot find OpenMP or the C library's headers.
int openMpThreads() {
    runtime::Library library;
    library.add(runtime::generatedC("#include <omp.h>\n#include <stdio.h>\n"
                                    "int threads(void) { return omp_get_max_threads(); }\n",
                                    false));
    return library.function<int()>("threads")();
}

} // namespace

int doctor(const Options& options) {
    const auto& [gpu, whyNoGpu] = runtime::findGpu();
    const std::optional<std::string> nvrtc = runtime::nvrtcVersion();
    const std::string compiler =
        fmt::format("{}, built in; OpenMP runs {} threads", runtime::clangVersion(), openMpThreads());
    std::optional<std::string> device;
    std::optional<std::string> driver;
    if (gpu) {
        device = fmt::format("{}, sm_{}", gpu->name, gpu->architecture);
        driver = "for CUDA " + gpu->driverVersion;
    }
    const std::string target = gpu ? "cuda" : "cpu";
    if (options.json) {
        printJson({{"cpu", describeCpu()},
                   {"compiler", compiler},
                   {"gpu", device},
                   {"driver", driver},
                   {"nvrtc", nvrtc},
                   {"default_target", target}});
        return 0;
    }
    const auto print = [](const char* name, const std::string& fact) {
        fmt::print("{:<10}{}\n", name, fact);
    };
    print("CPU", describeCpu());
    print("Compiler", compiler);
    print("GPU", device.value_or("none, so --target cuda uses the emulator"));
    print("Driver", driver.value_or(whyNoGpu));
    print("NVRTC", nvrtc.value_or("not found; it is needed to run on a GPU, and to show PTX and spills"));
    if (!nvrtc) print("", std::string(runtime::howToGetNvrtc));
    print("Default", "--target " + target);
    return 0;
}

} // namespace heddle::cli
