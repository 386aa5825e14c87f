#include "runtime/jit/library.h"

#include "base/diagnostic.h"
#include "frontend/c/clang_command.h"
#include "runtime/jit/compiler.h"

#include <fmt/format.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/DynamicLibrary.h>

#include <filesystem>

namespace heddle::runtime {
namespace {

void loadSupportLibraries() {
    const std::filesystem::path clang = c::clangCommand().front();
    const std::string openMp = clang.parent_path().parent_path() / "lib/libomp.so.5";
    for (const char* library : {openMp.c_str(), "libmvec.so.1"})
        if (std::string cause; llvm::sys::DynamicLibrary::LoadLibraryPermanently(library, &cause))
            throw Error(Problem::RunFailed, "cannot load a library that compiled code needs: " + cause);
}

} // namespace

struct Library::Session {
    std::vector<std::string> undefined; ///< ORC reports these apart from the lookup that they make fail.
    std::unique_ptr<llvm::orc::LLJIT> jit;
    int libraries = 0;

    Session() {
        initialiseLlvm();
        loadSupportLibraries();
        llvm::orc::JITTargetMachineBuilder machine = check(llvm::orc::JITTargetMachineBuilder::detectHost());
        machine.setCodeGenOptLevel(llvm::CodeGenOptLevel::Aggressive);
        jit = check(llvm::orc::LLJITBuilder().setJITTargetMachineBuilder(std::move(machine)).create());
        jit->getExecutionSession().setErrorReporter(
            [this](llvm::Error error) { llvm::consumeError(takeUndefined(std::move(error))); });
    }

    llvm::Error takeUndefined(llvm::Error error) {
        return llvm::handleErrors(std::move(error), [this](const llvm::orc::SymbolsNotFound& missing) {
            for (const auto& symbol : missing.getSymbols()) undefined.push_back((*symbol).str());
        });
    }

    void check(llvm::Error error) {
        if (!error) return;
        const std::string cause = llvm::toString(takeUndefined(std::move(error)));
        if (undefined.empty()) throw Error(Problem::InvalidInput, "cannot link the program: " + cause);
        std::ranges::sort(undefined);
        throw Error(Problem::InvalidInput,
                    fmt::format("undefined reference to {}; name the .c file with the definition as well",
                                fmt::join(std::exchange(undefined, {}), ", ")));
    }

    template <class Value>
    Value check(llvm::Expected<Value> result) {
        check(result.takeError());
        return std::forward<Value>(*result);
    }
};

Library::Library(const Library* parent)
    : m_session(parent ? parent->m_session : std::make_shared<Session>()),
      m_code(&m_session->check(m_session->jit->createJITDylib(std::to_string(m_session->libraries++)))) {
    if (!parent) return;
    llvm::orc::JITDylibSearchOrder order = m_session->jit->defaultLinkOrder();
    order.emplace(order.begin(), parent->m_code, llvm::orc::JITDylibLookupFlags::MatchAllSymbols);
    m_code->setLinkOrder(std::move(order));
}

Library::~Library() = default;

void Library::define(const Symbols& symbols) {
    llvm::orc::SymbolMap definitions;
    // Weak, so that a program may bring its own malloc.
    for (const auto& [name, address] : symbols)
        definitions[m_session->jit->mangleAndIntern(name)] = {llvm::orc::ExecutorAddr::fromPtr(address),
                                                              llvm::JITSymbolFlags::Exported |
                                                                  llvm::JITSymbolFlags::Weak};
    m_session->check(m_code->define(llvm::orc::absoluteSymbols(std::move(definitions))));
}

void Library::add(const Unit& unit) {
    auto context = std::make_unique<llvm::LLVMContext>();
    std::unique_ptr<llvm::Module> module = compileToModule(unit, *context);
    m_session->check(m_session->jit->addIRModule(*m_code, {std::move(module), std::move(context)}));
}

void* Library::find(const std::string& symbol) const {
    return m_session->check(m_session->jit->lookup(*m_code, symbol)).toPtr<void*>();
}

void Library::runConstructors() const { m_session->check(m_session->jit->initialize(*m_code)); }
void Library::runDestructors() const { m_session->check(m_session->jit->deinitialize(*m_code)); }

} // namespace heddle::runtime
