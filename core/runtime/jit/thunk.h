#pragma once

#include <string>

namespace llvm {
class Function;
} // namespace llvm

namespace heddle::runtime {

/// Calls a function of any signature. `arguments` points at each argument in turn, as the calling convention
/// splits them, and `result` at room for the return value.
using Thunk = void(void** arguments, void* result);

/// Adds to the callee's module a `Thunk` that calls it.
void addThunk(llvm::Function& callee, const std::string& name);

} // namespace heddle::runtime
