#pragma once

#include <functional>
#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

namespace heddle::runtime {

/// A file for Clang to compile. It can include the headers of resources/runtime.
struct Unit {
    std::string path;
    std::string text; ///< Stands in for the file at `path`, which need not exist.
    std::vector<std::string> flags;
    bool generated = false;                     ///< If so, an error in it is Heddle's fault.
    std::function<void(llvm::Module&)> rewrite; ///< Runs between Clang's front end and its optimiser.
};

/// Generated C, with the flags that it is run and listed under.
Unit generatedC(std::string text, bool exact);

/// Optimise for this machine. With `strict`, each floating-point operation rounds on its own.
std::vector<std::string> nativeFlags(bool strict);

} // namespace heddle::runtime
