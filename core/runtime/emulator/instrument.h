#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace heddle::runtime::emulator {

/// A load or store in the kernels' text.
struct Site {
    int line = 0;
    bool writes = false;
    std::uint64_t alignment = 1;
};

struct SharedArray {
    std::string name;
    std::size_t bytes = 0;
};

struct KernelFacts {
    std::string thunk; ///< The symbol of the `Thunk` that runs one thread.
    int launchBound = 0;
    bool hasBarriers = false;
    std::vector<std::size_t> sharedArrays; ///< Those it uses, as indices.
};

/// What instrumenting found out.
struct Facts {
    std::vector<Site> sites;
    std::vector<SharedArray> sharedArrays; ///< Array k is at the address of the memory's buffer k.
    std::map<std::string, KernelFacts, std::less<>> kernels;
};

/// Sends each access to global or shared memory through `void* heddle_access(int site, void*, long bytes)`,
/// which gives the host address to use, and each subscript of a local array through
/// `heddle_check_local(int line, long offset, long lastOffset)`. This runs before the optimiser does, so the
/// sites are the references that the text spells out.
Facts instrument(llvm::Module& module);

} // namespace heddle::runtime::emulator
