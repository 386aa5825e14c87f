#include "measure/program.h"

#include "base/files.h"
#include "frontend/c/clang_command.h"
#include "measure/random_data.h"
#include "runtime/cuda/driver.h"
#include "runtime/emulator/emulator.h"

#include <fmt/core.h>
#include <unistd.h>

#include <utility>

namespace heddle::measure {
namespace {

/// Makes Clang emit the entry even if it is `inline`, or `static` and never called.
std::string keepingEntry(const c::EntryPoint& entry, std::string text) {
    return text += fmt::format("\n\nextern __typeof__({0}) {0};\n"
                               "__attribute__((used)) static void* const heddle_entry = (void*){0};\n",
                               entry.name);
}

std::function<void(void**)> atFirstCall;

void capture(void** arguments) {
    if (atFirstCall) std::exchange(atFirstCall, nullptr)(arguments);
}

} // namespace

runtime::Unit userUnit(const Source& source, const std::string& path, std::string text, bool strict) {
    runtime::Unit unit{.path = path, .text = std::move(text), .flags = c::sourceFlags(source)};
    for (std::string& flag : runtime::nativeFlags(strict)) unit.flags.push_back(std::move(flag));
    return unit;
}

std::unique_ptr<runtime::Accelerator> addCandidate(runtime::Library& library, const Candidate& candidate,
                                                   bool counting) {
    library.add(runtime::generatedC(candidate.c, candidate.exact));
    if (candidate.target == Target::Cpu) return nullptr;
    library.define(runtime::deviceInterface());
    return runtime::findGpu().gpu ? runtime::loadOnGpu(candidate.cuda, candidate.exact)
                                  : runtime::loadOnEmulator(candidate.cuda, candidate.exact, counting);
}

int callMain(void* main, std::vector<std::string> commandLine) {
    std::vector<char*> words(commandLine.size() + 1);
    for (std::size_t index = 0; index < commandLine.size(); ++index) words[index] = commandLine[index].data();
    return reinterpret_cast<int (*)(int, char**, char**)>(main)(static_cast<int>(commandLine.size()),
                                                                words.data(), environ);
}

Program::Program(const Job& job) : m_job(job) {
    m_library.define(objectHooks());
    m_library.define({{"heddle_capture", runtime::addressOf(capture)}});

    const Source& source = job.source;
    runtime::Unit unit = userUnit(source, source.path, keepingEntry(job.entry, *source.text), true);
    unit.flags.emplace_back("-O1"); // This copy only sets the inputs up.
    unit.rewrite = [&](llvm::Module& module) {
        runtime::announceObjects(module);
        runtime::announceCalls(module, job.entry.name);
        runtime::lendVariables(module);
        m_argumentNames = runtime::exposeEntry(module, job.entry.name);
        if (job.generated) runtime::keepOnlyEntry(module);
    };
    m_library.add(unit);
    for (const std::string& path : source.otherFiles) {
        runtime::Unit other = userUnit(source, path, readFile(path), true);
        other.rewrite = runtime::announceObjects;
        m_library.add(other);
    }
    m_library.find(runtime::entryThunk);
}

void Program::withInputs(const std::function<void(Inputs&)>& use) {
    const auto useArguments = [&](const Objects& objects, void** arguments) {
        Inputs inputs(m_job, objects, m_argumentNames, arguments);
        use(inputs);
        throw CompilerBug("the user of the inputs returned");
    };
    m_library.runConstructors();
    if (m_job.generated) {
        Objects& objects = freezeObjects();
        GeneratedArguments arguments(m_job, m_argumentNames, objects);
        useArguments(objects, arguments.pointers());
    }
    atFirstCall = [&](void** arguments) { useArguments(freezeObjects(), arguments); };
    const int status = callMain(m_library.find("main"), {m_job.source.path});
    throw Error(Problem::InvalidInput,
                fmt::format("main returned {} without calling {}; have inputs generated instead, with --set",
                            status, m_job.entry.name));
}

Executable::Executable(const Program& program, bool strict) : m_library(&program.library()) {
    addEntry(program.job(), *program.job().source.text, strict);
}

Executable::Executable(const Program& program, const Candidate& candidate)
    : m_library(&program.library()),
      m_fallbacks(std::in_place, program.job(),
                  [this](const Diagnostic& warning) { m_reasons.push_back(warning.message); }),
      m_accelerator(addCandidate(m_library, candidate, true)) {
    m_library.define(m_fallbacks->symbols());
    // Strict, so that the code around the regions gives what it gives in the reference.
    addEntry(program.job(), splicedText(program.job()), true);
}

void Executable::addEntry(const Job& job, std::string text, bool strict) {
    runtime::Unit unit =
        userUnit(job.source, job.source.path, keepingEntry(job.entry, std::move(text)), strict);
    unit.rewrite = [&](llvm::Module& module) {
        runtime::borrowVariables(module);
        runtime::exposeEntry(module, job.entry.name);
        runtime::keepOnlyEntry(module);
    };
    m_library.add(unit);
    m_entry = m_library.function<runtime::Thunk>(runtime::entryThunk);
}

} // namespace heddle::measure
