#include "runtime/cuda/driver.h"

#include "runtime/cuda/driver_api.h"
#include "runtime/cuda/nvrtc.h"
#include "runtime/stopwatch.h"

#include <fmt/core.h>

#include <utility>

namespace heddle::runtime {
namespace {

using cuda::Handle;

const cuda::DriverApi& driver() {
    static void* const library = dlopen("libcuda.so.1", RTLD_NOW);
    if (!library) throw Error(Problem::Unsupported, "the NVIDIA driver (libcuda.so.1) is not installed");
    static const cuda::DriverApi api{library};
    return api;
}

template <class Signature, class... Arguments>
void call(const Imported<Signature>& function, Arguments... arguments) {
    const int status = function.call(arguments...);
    if (status == 0) return;
    const char* text = nullptr;
    if (driver().errorText.call(status, &text) != 0) text = "unknown error";
    throw Error(Problem::RunFailed,
                fmt::format("{} failed: {} (CUDA error {})", function.name, text, status));
}

/// For the driver's functions that hand back a value through their first parameter.
template <class Result, class... Parameters, class... Arguments>
Result get(const Imported<int(Result*, Parameters...)>& function, Arguments... arguments) {
    Result result{};
    call(function, &result, arguments...);
    return result;
}

int firstDevice() { return get(driver().device, 0); }

Gpu describeGpu() {
    const cuda::DriverApi& api = driver();
    call(api.init, 0U);
    const int device = firstDevice();
    std::array<char, 256> name{};
    call(api.deviceName, name.data(), static_cast<int>(name.size()), device);
    const int version = get(api.version);
    return {name.data(),
            10 * get(api.deviceAttribute, cuda::computeCapabilityMajor, device) +
                get(api.deviceAttribute, cuda::computeCapabilityMinor, device),
            fmt::format("{}.{}", version / 1000, version % 1000 / 10)};
}

/// Giving a handle back fails only once the context is lost, which an earlier call has then reported.
using Owned = std::shared_ptr<void>;

Owned enterContext() {
    const int device = firstDevice();
    Owned context(get(driver().retainContext, device),
                  [device](Handle) { driver().releaseContext.call(device); });
    call(driver().setContext, context.get());
    return context;
}

class LoadedGpu final : public Accelerator {
public:
    explicit LoadedGpu(const std::string& image)
        : m_module(get(m_api.loadModule, image.c_str()), m_api.unloadModule.call) {}

    Device kind() const override { return Device::Gpu; }
    std::string name() const override { return findGpu().gpu->name; }

    std::uintptr_t allocate(std::size_t bytes) override {
        finishLaunches();
        const cuda::Address start = get(m_api.allocate, bytes);
        call(m_api.fill, start, static_cast<unsigned char>(0xFF), bytes);
        return start;
    }

    void release(std::uintptr_t start) override {
        finishLaunches();
        call(m_api.release, start);
    }

    void upload(std::uintptr_t to, const void* from, std::size_t bytes) override {
        transfer(m_api.upload, to, from, bytes);
    }

    void download(void* to, std::uintptr_t from, std::size_t bytes) override {
        transfer(m_api.download, to, from, bytes);
    }

    void launch(const Launch& launch) override {
        checkLimits(launch);
        Handle kernel = kernelNamed(launch.kernel);
        if (!std::exchange(m_launching, true)) call(m_api.recordEvent, m_start.get(), nullptr);
        call(m_api.launch, kernel, launch.grid[0], launch.grid[1], launch.grid[2], launch.block[0],
             launch.block[1], launch.block[2], 0U, nullptr, launch.arguments, nullptr);
        ++m_activity.launches;
    }

    Activity takeActivity() override {
        finishLaunches();
        return std::exchange(m_activity, {});
    }

private:
    Handle kernelNamed(std::string_view name) {
        if (const auto known = m_kernels.find(name); known != m_kernels.end()) return known->second;
        const std::string symbol(name);
        return m_kernels[symbol] = get(m_api.function, m_module.get(), symbol.c_str());
    }

    /// Ends the run of launches that is being timed, if there is one.
    void finishLaunches() {
        if (!std::exchange(m_launching, false)) return;
        call(m_api.recordEvent, m_stop.get(), nullptr);
        call(m_api.awaitEvent, m_stop.get());
        m_activity.kernelSeconds += 1e-3 * get(m_api.millisecondsBetween, m_start.get(), m_stop.get());
    }

    template <class Copy, class To, class From>
    void transfer(const Copy& copy, To to, From from, std::size_t bytes) {
        finishLaunches();
        // A fill, and an upload from pageable memory, can both return before they are done.
        call(m_api.synchronise);
        const Stopwatch watch;
        call(copy, to, from, bytes);
        call(m_api.synchronise);
        m_activity.transferSeconds += watch.seconds();
    }

    const cuda::DriverApi& m_api = driver();
    Owned m_context = enterContext();
    Owned m_module;
    Owned m_start{get(m_api.createEvent, 0U), m_api.destroyEvent.call};
    Owned m_stop{get(m_api.createEvent, 0U), m_api.destroyEvent.call};
    std::map<std::string, Handle, std::less<>> m_kernels;
    bool m_launching = false;
    Activity m_activity;
};

} // namespace

const GpuSearch& findGpu() {
    static const GpuSearch search = []() -> GpuSearch {
        try {
            return {.gpu = describeGpu()};
        } catch (const Error& error) {
            return {.whyNone = error.what()};
        }
    }();
    return search;
}

int likelyArchitecture() { return findGpu().gpu ? findGpu().gpu->architecture : 90; }

std::unique_ptr<Accelerator> loadOnGpu(const std::string& cuda, bool exact) {
    invariant(findGpu().gpu.has_value(), "a GPU");
    return std::make_unique<LoadedGpu>(compileCuda(cuda, exact, likelyArchitecture()).image);
}

} // namespace heddle::runtime
