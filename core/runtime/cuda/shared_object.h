#pragma once

#include "base/diagnostic.h"

#include <dlfcn.h>

namespace heddle::runtime {

/// A function of a library that `dlopen` has loaded, known by its symbol and signature.
template <class Signature>
struct Imported;

template <class... Parameters>
struct Imported<int(Parameters...)> {
    Imported(void* library, const char* symbol)
        : name(symbol), call(reinterpret_cast<int (*)(Parameters...)>(dlsym(library, symbol))) {
        if (!call) throw Error(Problem::Unsupported, std::string("this CUDA is too old: it lacks ") + name);
    }

    const char* name;
    int (*call)(Parameters...); ///< Returns a status, which is 0 for success.
};

} // namespace heddle::runtime
