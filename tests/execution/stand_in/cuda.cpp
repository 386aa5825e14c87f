#include "cuda.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <string_view>

stand_in::Control& stand_in::control() {
    static Control control;
    return control;
}

namespace {

using stand_in::control;
using Address = unsigned long long;

// The values of CUresult.
enum Status {
    Success = 0,
    InvalidValue = 1,
    NotInitialised = 3,
    InvalidImage = 200,
    InvalidContext = 201,
    InvalidHandle = 400,
    NotFound = 500,
    NotReady = 600,
    IllegalAddress = 700,
    Unknown = 999
};

struct Event {
    std::optional<float> recorded;
    bool awaited = false;
};

bool initialised = false;
int contextReferences = 0;
void* currentContext = nullptr;
char kernel = 0;
float milliseconds = 0;
Address nextAddress = 1ULL << 50;
std::map<Address, std::vector<char>> allocations;

enum class Needs { Nothing, Init, Context };

/// Logs the call, and does its work unless it is due to fail or comes too early.
template <class Work>
int answer(const char* name, Needs needs, Work work) {
    control().calls.emplace_back(name);
    if (std::ssize(control().calls) - 1 == control().failingCall) return Unknown;
    if (needs != Needs::Nothing && !initialised) return NotInitialised;
    if (needs == Needs::Context && (contextReferences == 0 || !currentContext)) return InvalidContext;
    if constexpr (std::is_void_v<decltype(work())>)
        return work(), Success;
    else
        return work();
}

char* bytesAt(Address address, std::size_t count) {
    for (auto& [start, bytes] : allocations)
        if (start <= address && address + count <= start + bytes.size()) return &bytes[address - start];
    return nullptr;
}

Status copy(void* to, const void* from, std::size_t count) {
    if (!to || !from) return InvalidValue;
    std::memcpy(to, from, count);
    milliseconds += 1000;
    return Success;
}

Status runTwice(long threads, void** arguments) {
    const long count = std::min<long>(threads, *static_cast<int*>(arguments[0]));
    const auto array = [&](int index) {
        return reinterpret_cast<double*>(
            bytesAt(*static_cast<Address*>(arguments[index]), count * sizeof(double)));
    };
    if (!array(1) || !array(2)) return IllegalAddress;
    std::transform(array(1), array(1) + count, array(2), [](double x) { return 2 * x; });
    milliseconds += 1;
    return Success;
}

} // namespace

extern "C" {

int cuGetErrorString(int status, const char** text) {
    *text = status == Unknown ? "injected fault" : "misuse of the driver";
    return Success;
}

int cuInit(unsigned flags) {
    return answer(__func__, Needs::Nothing,
                  [&] { return (initialised = flags == 0) ? Success : InvalidValue; });
}

int cuDriverGetVersion(int* version) {
    return answer(__func__, Needs::Nothing, [&] { *version = 12040; });
}

int cuDeviceGet(int* device, int ordinal) {
    return answer(__func__, Needs::Init, [&] { *device = ordinal; });
}

int cuDeviceGetName(char* name, int room, int /*device*/) {
    return answer(__func__, Needs::Init, [&] { std::strncpy(name, "Stand-in GPU", room); });
}

int cuDeviceGetAttribute(int* value, int attribute, int /*device*/) {
    return answer(__func__, Needs::Init, [&] {
        *value = attribute == 75 ? 8 : 6;
        return attribute == 75 || attribute == 76 ? Success : InvalidValue;
    });
}

int cuDevicePrimaryCtxRetain(void** context, int /*device*/) {
    return answer(__func__, Needs::Init, [&] {
        *context = &++contextReferences;
        ++control().liveHandles;
    });
}

int cuDevicePrimaryCtxRelease_v2(int /*device*/) {
    return answer(__func__, Needs::Init, [&] {
        if (--contextReferences == 0) currentContext = nullptr;
        --control().liveHandles;
    });
}

int cuCtxSetCurrent(void* context) {
    return answer(__func__, Needs::Init, [&] { currentContext = context; });
}

int cuCtxSynchronize() {
    return answer(__func__, Needs::Context, [] {});
}

int cuModuleLoadData(void** module, const char* image) {
    return answer(__func__, Needs::Context, [&] {
        if (!std::string_view(image).starts_with("\177ELF")) return InvalidImage;
        *module = &kernel;
        ++control().liveHandles;
        return Success;
    });
}

int cuModuleUnload(void* /*module*/) {
    return answer(__func__, Needs::Context, [] { --control().liveHandles; });
}

int cuModuleGetFunction(void** function, void* module, const char* name) {
    return answer(__func__, Needs::Context, [&] {
        *function = module;
        return std::string_view(name) == "twice" ? Success : NotFound;
    });
}

int cuMemAlloc_v2(Address* address, std::size_t bytes) {
    return answer(__func__, Needs::Context, [&] {
        if (bytes == 0) return InvalidValue;
        allocations[*address = nextAddress += 1ULL << 32].resize(bytes);
        ++control().liveHandles;
        return Success;
    });
}

int cuMemFree_v2(Address address) {
    return answer(__func__, Needs::Context, [&] {
        --control().liveHandles;
        return allocations.erase(address) == 1 ? Success : InvalidValue;
    });
}

int cuMemsetD8_v2(Address address, unsigned char value, std::size_t count) {
    return answer(__func__, Needs::Context,
                  [&] { return copy(bytesAt(address, count), std::vector(count, value).data(), count); });
}

int cuMemcpyHtoD_v2(Address to, const void* from, std::size_t count) {
    return answer(__func__, Needs::Context, [&] { return copy(bytesAt(to, count), from, count); });
}

int cuMemcpyDtoH_v2(void* to, Address from, std::size_t count) {
    return answer(__func__, Needs::Context, [&] { return copy(to, bytesAt(from, count), count); });
}

int cuLaunchKernel(void* function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                   unsigned blockY, unsigned blockZ, unsigned sharedBytes, void* stream, void** arguments,
                   void** extra) {
    return answer(__func__, Needs::Context, [&] {
        if (function != &kernel || stream) return InvalidHandle;
        if (gridY * gridZ * blockY * blockZ != 1 || sharedBytes != 0 || extra) return InvalidValue;
        return runTwice(static_cast<long>(gridX) * blockX, arguments);
    });
}

int cuEventCreate(Event** event, unsigned flags) {
    return answer(__func__, Needs::Context, [&] {
        if (flags != 0) return InvalidValue;
        *event = new Event;
        ++control().liveHandles;
        return Success;
    });
}

int cuEventDestroy_v2(Event* event) {
    return answer(__func__, Needs::Context, [&] {
        delete event;
        --control().liveHandles;
    });
}

int cuEventRecord(Event* event, void* /*stream*/) {
    return answer(__func__, Needs::Context, [&] { *event = {milliseconds}; });
}

int cuEventSynchronize(Event* event) {
    return answer(__func__, Needs::Context, [&] { event->awaited = true; });
}

int cuEventElapsedTime(float* elapsed, Event* start, Event* stop) {
    return answer(__func__, Needs::Context, [&] {
        if (!start->recorded || !stop->recorded) return InvalidHandle;
        *elapsed = *stop->recorded - *start->recorded;
        milliseconds = 0; // Keeps the clock where a float is exact.
        return stop->awaited ? Success : NotReady;
    });
}

} // extern "C"
