#pragma once

#include "runtime/jit/unit.h"

#include <memory>

namespace llvm {
class LLVMContext;
} // namespace llvm

/// Clang, in this process. Each function throws `Error` if the unit does not compile.
namespace heddle::runtime {

std::unique_ptr<llvm::Module> compileToModule(const Unit& unit, llvm::LLVMContext& context);
std::string compileToIr(const Unit& unit);
std::string compileToAssembly(const Unit& unit);

/// Makes LLVM able to generate code for this machine. May be called any number of times.
void initialiseLlvm();

/// "Clang 19.1.7"
std::string clangVersion();

} // namespace heddle::runtime
