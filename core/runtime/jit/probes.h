#pragma once

#include <string>
#include <vector>

namespace llvm {
class Module;
} // namespace llvm

/// Rewrites of a user's program that let its entry function be run again and again, in several compiled
/// copies, on the same memory. They work on LLVM IR, where every object has a size and macros are gone.
namespace heddle::runtime {

enum class Storage { Global, Constant, Stack, Argument, Heap };

/// The `Thunk` that `exposeEntry` adds.
inline const std::string entryThunk = "heddle_call_entry";

/// Makes the program announce each global when its constructors run, and each addressable local as it comes
/// into being: `heddle_object(void* start, long bytes, Storage, int type, const char* name)`. `type` is the
/// `scalar::Type` of the elements, or -1.
void announceObjects(llvm::Module& module);

/// Makes the entry start with `heddle_capture(void** arguments)`, which are as a `Thunk` takes them.
/// Before that it announces each struct that is passed in memory.
void announceCalls(llvm::Module& module, const std::string& entry);

/// Adds `entryThunk`, and returns the name of each argument that it takes.
std::vector<std::string> exposeEntry(llvm::Module& module, const std::string& entry);

/// Lets the optimiser drop every function that `entryThunk` does not reach.
void keepOnlyEntry(llvm::Module& module);

/// Gives every variable, static ones too, a name that other copies of this file can link to.
void lendVariables(llvm::Module& module);

/// Makes this copy of a file use the variables that another has lent.
void borrowVariables(llvm::Module& module);

} // namespace heddle::runtime
