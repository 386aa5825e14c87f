#include "runtime/cuda/nvrtc.h"

#include "runtime/cuda/shared_object.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <numeric>
#include <regex>
#include <vector>

namespace heddle::runtime {
namespace {

using Program = void*;

struct Nvrtc {
    void* library;
    Imported<int(int*, int*)> version{library, "nvrtcVersion"};
    Imported<int(int*)> architectureCount{library, "nvrtcGetNumSupportedArchs"};
    Imported<int(int*)> architectures{library, "nvrtcGetSupportedArchs"};
    Imported<int(Program*, const char*, const char*, int, const char* const*, const char* const*)> create{
        library, "nvrtcCreateProgram"};
    Imported<int(Program*)> destroy{library, "nvrtcDestroyProgram"};
    Imported<int(Program, int, const char* const*)> compile{library, "nvrtcCompileProgram"};
    Imported<int(Program, std::size_t*)> logSize{library, "nvrtcGetProgramLogSize"};
    Imported<int(Program, char*)> log{library, "nvrtcGetProgramLog"};
    Imported<int(Program, std::size_t*)> ptxSize{library, "nvrtcGetPTXSize"};
    Imported<int(Program, char*)> ptx{library, "nvrtcGetPTX"};
    Imported<int(Program, std::size_t*)> cubinSize{library, "nvrtcGetCUBINSize"};
    Imported<int(Program, char*)> cubin{library, "nvrtcGetCUBIN"};
};

template <class Signature, class... Arguments>
void call(const Imported<Signature>& function, Arguments... arguments) {
    if (const int status = function.call(arguments...))
        throw Error(Problem::RunFailed, fmt::format("{} failed with status {}", function.name, status));
}

std::pair<int, int> versionOf(const Nvrtc& nvrtc) {
    std::pair<int, int> version;
    call(nvrtc.version, &version.first, &version.second);
    return version;
}

std::optional<Nvrtc> load() {
    const char* home = std::getenv("CUDA_HOME");
    const std::filesystem::path toolkit = home ? home : "/usr/local/cuda";
    for (const std::filesystem::path& folder : {toolkit / "lib64", toolkit / "lib", std::filesystem::path()})
        for (const char* name : {"libnvrtc.so.13", "libnvrtc.so.12", "libnvrtc.so.11.2", "libnvrtc.so"})
            if (void* library = dlopen((folder / name).c_str(), RTLD_NOW)) {
                const Nvrtc nvrtc{library};
                // NVRTC opens this by name alone, which fails off the library path unless it is loaded.
                const auto [major, minor] = versionOf(nvrtc);
                dlopen((folder / fmt::format("libnvrtc-builtins.so.{}.{}", major, minor)).c_str(), RTLD_NOW);
                return nvrtc;
            }
    return std::nullopt;
}

const std::optional<Nvrtc>& installed() {
    static const std::optional<Nvrtc> nvrtc = load();
    return nvrtc;
}

/// The newest architecture that NVRTC knows and the wanted one can run.
int nearestArchitecture(const Nvrtc& nvrtc, int wanted) {
    int count = 0;
    call(nvrtc.architectureCount, &count);
    std::vector<int> known(count);
    call(nvrtc.architectures, known.data());
    std::erase_if(known, [&](int architecture) { return architecture > wanted; });
    if (known.empty())
        throw Error(Problem::Unsupported,
                    fmt::format("this NVRTC no longer compiles for sm_{}; install an older one", wanted));
    return std::ranges::max(known);
}

std::string fetch(const Imported<int(Program, std::size_t*)>& size,
                  const Imported<int(Program, char*)>& bytes, Program program) {
    std::size_t count = 0;
    call(size, program, &count);
    std::string result(count, '\0');
    call(bytes, program, result.data());
    return result;
}

std::string withoutTerminator(const std::string& text) { return text.substr(0, text.find('\0')); }

Resources resourcesIn(const std::string& log) {
    const auto numbersBefore = [&](const std::string& words) {
        const std::regex pattern("(\\d+) " + words);
        std::vector<std::uint64_t> numbers{0};
        for (std::sregex_iterator match(log.begin(), log.end(), pattern), end; match != end; ++match)
            numbers.push_back(std::stoull(match->str(1)));
        return numbers;
    };
    const std::vector<std::uint64_t> spills = numbersBefore("bytes spill");
    return {std::ranges::max(numbersBefore("registers")), std::ranges::max(numbersBefore("bytes smem")),
            std::reduce(spills.begin(), spills.end())};
}

} // namespace

std::optional<std::string> nvrtcVersion() {
    if (!installed()) return std::nullopt;
    const auto [major, minor] = versionOf(*installed());
    return fmt::format("{}.{}", major, minor);
}

DeviceCode compileCuda(const std::string& text, bool exact, int architecture) {
    if (!installed())
        throw Error(Problem::Unsupported, fmt::format("NVRTC was not found. {}", howToGetNvrtc));
    const Nvrtc& nvrtc = *installed();
    DeviceCode code{.architecture = nearestArchitecture(nvrtc, architecture)};
    const bool native = code.architecture == architecture;
    const std::string target = fmt::format("-arch={}_{}", native ? "sm" : "compute", code.architecture);
    std::vector<const char*> options{target.c_str(), exact ? "-fmad=false" : "-fmad=true", "-w"};
    if (native) options.push_back("--ptxas-options=-v");
    // A hit in the cache that came with this version would leave the log empty.
    if (versionOf(nvrtc) >= std::pair(12, 9)) options.push_back("--no-cache");

    Program program = nullptr;
    call(nvrtc.create, &program, text.c_str(), "generated.cu", 0, nullptr, nullptr);
    const std::unique_ptr<Program, int (*)(Program*)> owner(&program, nvrtc.destroy.call);
    const int status = nvrtc.compile.call(program, static_cast<int>(options.size()), options.data());
    const std::string log = withoutTerminator(fetch(nvrtc.logSize, nvrtc.log, program));
    if (status != 0) throw Error(Problem::RunFailed, "NVRTC cannot compile the generated code: " + log);

    code.ptx = withoutTerminator(fetch(nvrtc.ptxSize, nvrtc.ptx, program));
    code.image = native ? fetch(nvrtc.cubinSize, nvrtc.cubin, program) : code.ptx;
    if (native) code.resources = resourcesIn(log);
    return code;
}

} // namespace heddle::runtime
