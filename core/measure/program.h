#pragma once

#include "measure/inputs.h"
#include "measure/splice.h"
#include "runtime/accelerator.h"
#include "runtime/jit/thunk.h"

namespace heddle::measure {

/// One of the user's files, for this machine. With `strict`, no floating-point operations are fused.
runtime::Unit userUnit(const Source& source, const std::string& path, std::string text, bool strict);

/// Adds a candidate's generated C to the library. For CUDA, returns the GPU or emulator that has its kernels.
std::unique_ptr<runtime::Accelerator> addCandidate(runtime::Library& library, const Candidate& candidate,
                                                   bool counting);

/// Calls `int main(int, char**, char**)`.
int callMain(void* main, std::vector<std::string> commandLine);

/// The user's whole program, which owns the variables that every `Executable` works on. One per process.
class Program {
public:
    explicit Program(const Job& job);

    const Job& job() const { return m_job; }
    const runtime::Library& library() const { return m_library; }

    /// Makes the inputs and hands them to `use`, which must not return: captured inputs live only as long as
    /// the call that `main` is making.
    [[noreturn]] void withInputs(const std::function<void(Inputs&)>& use);

private:
    const Job& m_job;
    runtime::Library m_library;
    std::vector<std::string> m_argumentNames;
};

/// One compiled copy of the entry function.
class Executable {
public:
    /// The user's own code.
    Executable(const Program& program, bool strict);
    /// With the candidate's code in place of the regions.
    Executable(const Program& program, const Candidate& candidate);

    void run(Inputs& inputs) const {
        runtime::makeCurrent(m_accelerator.get());
        m_entry(inputs.arguments(), inputs.result());
    }

    /// Null on the CPU.
    runtime::Accelerator* accelerator() const { return m_accelerator.get(); }

    /// Why regions have run as written.
    const std::vector<std::string>& fallbacks() const { return m_reasons; }

private:
    void addEntry(const Job& job, std::string text, bool strict);

    runtime::Library m_library;
    std::vector<std::string> m_reasons;
    std::optional<Fallbacks> m_fallbacks;
    std::unique_ptr<runtime::Accelerator> m_accelerator;
    runtime::Thunk* m_entry = nullptr;
};

} // namespace heddle::measure
