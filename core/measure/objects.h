#pragma once

#include "runtime/jit/library.h"
#include "runtime/jit/probes.h"
#include "scalar/type.h"

#include <optional>

/// Keeps track of the memory that the user's program owns, so that a pointer leads to its whole allocation.
/// A process runs one program, and so has one list.
namespace heddle::measure {

/// A variable or an allocation.
struct Object {
    std::byte* start = nullptr;
    std::size_t bytes = 0;
    runtime::Storage storage = runtime::Storage::Heap;
    std::optional<scalar::Type> type; ///< Of all its elements, where that is known.
    const char* name = "";
};

/// By start. No two overlap.
using Objects = std::map<std::byte*, Object>;

/// `heddle_object`, and a `malloc` and its kin that record what they give out. Fresh memory is poisoned, so
/// that a result which is never written cannot pass for a right one.
runtime::Symbols objectHooks();

/// Ends the recording, and returns the objects that are alive. From now on the program cannot free them.
Objects& freezeObjects();

/// The object that holds the address or, failing that, ends at it.
const Object* objectAt(const Objects& objects, std::byte* address);

} // namespace heddle::measure
