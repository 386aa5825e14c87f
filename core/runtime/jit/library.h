#pragma once

#include "runtime/jit/unit.h"

#include <map>
#include <memory>

namespace llvm::orc {
class JITDylib;
} // namespace llvm::orc

namespace heddle::runtime {

using Symbols = std::map<std::string, void*>;

template <class Function>
void* addressOf(Function* function) {
    return reinterpret_cast<void*>(function);
}

/// Units compiled and linked into this process. A name that they do not define is looked up in the parent,
/// and then in the C library, libomp and libmvec. Every member throws `Error` if compiling or linking fails.
class Library {
public:
    /// The parent must outlive this library.
    explicit Library(const Library* parent = nullptr);
    ~Library();
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;

    void define(const Symbols& symbols);
    void add(const Unit& unit);

    /// Generates machine code for the symbol and all that it needs.
    void* find(const std::string& symbol) const;

    template <class Function>
    Function* function(const std::string& symbol) const {
        return reinterpret_cast<Function*>(find(symbol));
    }

    void runConstructors() const;
    /// Also runs what was given to `atexit`.
    void runDestructors() const;

private:
    struct Session;
    std::shared_ptr<Session> m_session;
    llvm::orc::JITDylib* m_code;
};

} // namespace heddle::runtime
