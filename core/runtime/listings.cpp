#include "runtime/listings.h"

#include "runtime/cuda/driver.h"
#include "runtime/cuda/nvrtc.h"
#include "runtime/jit/compiler.h"

#include <fmt/core.h>

namespace heddle::runtime {
namespace {

std::string hostSummary() { return clangVersion() + " at -O3, for this machine's CPU"; }

} // namespace

Listing llvmListing(const std::string& c, bool exact) {
    return {.text = compileToIr(generatedC(c, exact)), .summary = hostSummary()};
}

Listing assemblyListing(const std::string& c, bool exact) {
    return {.text = compileToAssembly(generatedC(c, exact)), .summary = hostSummary()};
}

Listing ptxListing(const std::string& cuda, bool exact) {
    const DeviceCode code = compileCuda(cuda, exact, likelyArchitecture());
    std::string summary = fmt::format("sm_{}", code.architecture);
    if (const std::optional<Resources>& used = code.resources)
        summary += fmt::format(": up to {} registers and {} bytes of shared memory, {} bytes spilled",
                               used->registers, used->sharedBytes, used->spillBytes);
    return {.text = code.ptx, .summary = std::move(summary)};
}

} // namespace heddle::runtime
