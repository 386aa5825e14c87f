#pragma once

#include "runtime/cuda/shared_object.h"

/// The part of cuda.h that Heddle uses, so that it builds without the toolkit.
namespace heddle::runtime::cuda {

using Handle = void*; ///< A context, module, function, event or stream.
using Address = unsigned long long;

constexpr int computeCapabilityMajor = 75;
constexpr int computeCapabilityMinor = 76;

/// Where cuda.h turns a name into a `_v2` symbol, the bare symbol has an older signature. The exception is
/// cuEventElapsedTime, whose `_v2` has the same signature and is missing from drivers before CUDA 12.8.
struct DriverApi {
    void* library;
    Imported<int(int, const char**)> errorText{library, "cuGetErrorString"};
    Imported<int(unsigned)> init{library, "cuInit"};
    Imported<int(int*)> version{library, "cuDriverGetVersion"};
    Imported<int(int*, int)> device{library, "cuDeviceGet"};
    Imported<int(char*, int, int)> deviceName{library, "cuDeviceGetName"};
    Imported<int(int*, int, int)> deviceAttribute{library, "cuDeviceGetAttribute"};
    Imported<int(Handle*, int)> retainContext{library, "cuDevicePrimaryCtxRetain"};
    Imported<int(int)> releaseContext{library, "cuDevicePrimaryCtxRelease_v2"};
    Imported<int(Handle)> setContext{library, "cuCtxSetCurrent"};
    Imported<int()> synchronise{library, "cuCtxSynchronize"};
    Imported<int(Handle*, const void*)> loadModule{library, "cuModuleLoadData"};
    Imported<int(Handle)> unloadModule{library, "cuModuleUnload"};
    Imported<int(Handle*, Handle, const char*)> function{library, "cuModuleGetFunction"};
    Imported<int(Address*, std::size_t)> allocate{library, "cuMemAlloc_v2"};
    Imported<int(Address)> release{library, "cuMemFree_v2"};
    Imported<int(Address, unsigned char, std::size_t)> fill{library, "cuMemsetD8_v2"};
    Imported<int(Address, const void*, std::size_t)> upload{library, "cuMemcpyHtoD_v2"};
    Imported<int(void*, Address, std::size_t)> download{library, "cuMemcpyDtoH_v2"};
    Imported<int(Handle, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Handle, void**,
                 void**)>
        launch{library, "cuLaunchKernel"};
    Imported<int(Handle*, unsigned)> createEvent{library, "cuEventCreate"};
    Imported<int(Handle)> destroyEvent{library, "cuEventDestroy_v2"};
    Imported<int(Handle, Handle)> recordEvent{library, "cuEventRecord"};
    Imported<int(Handle)> awaitEvent{library, "cuEventSynchronize"};
    Imported<int(float*, Handle, Handle)> millisecondsBetween{library, "cuEventElapsedTime"};
};

} // namespace heddle::runtime::cuda
