#include "runtime/jit/compiler.h"

#include "base/diagnostic.h"
#include "frontend/c/clang_command.h"

#include <clang/Basic/Version.h>
#include <clang/CodeGen/BackendUtil.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/IR/LLVMContext.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/TargetSelect.h>
#include <llvm/Support/VirtualFileSystem.h>

namespace heddle::runtime {
namespace {

const std::string headerFolder = "/heddle-runtime";

llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> filesWithRuntimeHeaders() {
    const std::initializer_list<std::pair<const char*, const char*>> headers{
#include "runtime_headers.inc"
    };
    auto embedded = llvm::makeIntrusiveRefCnt<llvm::vfs::InMemoryFileSystem>();
    for (const auto& [name, text] : headers)
        embedded->addFile(headerFolder + '/' + name, 0, llvm::MemoryBuffer::getMemBuffer(text));
    auto files = llvm::makeIntrusiveRefCnt<llvm::vfs::OverlayFileSystem>(llvm::vfs::getRealFileSystem());
    files->pushOverlay(embedded);
    return files;
}

class ErrorList : public clang::DiagnosticConsumer {
public:
    explicit ErrorList(bool generated) : m_generated(generated) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& found) override {
        if (level < clang::DiagnosticsEngine::Error) return;
        llvm::SmallString<128> message;
        found.FormatDiagnostic(message);
        Diagnostic error{.message = message.str().str()};
        if (found.hasSourceManager() && found.getLocation().isValid()) {
            const clang::PresumedLoc place = found.getSourceManager().getPresumedLoc(found.getLocation());
            error.file = place.getFilename();
            error.where = {.line = static_cast<int>(place.getLine()),
                           .column = static_cast<int>(place.getColumn())};
        }
        if (m_generated)
            error = {.problem = Problem::RunFailed,
                     .message = "the generated code does not compile, which is a bug: " + toText(error)};
        m_errors.push_back(std::move(error));
    }

    void throwIfAny() const {
        if (!m_errors.empty()) throw Error(m_errors);
    }

private:
    bool m_generated;
    std::vector<Diagnostic> m_errors;
};

std::shared_ptr<clang::CompilerInvocation> invocationFor(const Unit& unit, ErrorList& errors) {
    std::vector<std::string> command = c::clangCommand();
    command.insert(command.end(), unit.flags.begin(), unit.flags.end());
    command.insert(command.end(), {"-w", "-fPIC", "-fno-caret-diagnostics", "-fno-discard-value-names",
                                   "-isystem", headerFolder, unit.path});
    std::vector<const char*> words;
    words.reserve(command.size());
    for (const std::string& word : command) words.push_back(word.c_str());

    const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
    std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(
        words, {.Diags = clang::CompilerInstance::createDiagnostics(options.get(), &errors, false)});
    errors.throwIfAny();
    invariant(invocation != nullptr, "one compile job from Clang's driver");
    invocation->getFrontendOpts().DisableFree = false;
    invocation->getCodeGenOpts().DisableFree = false;
    invocation->getPreprocessorOpts().addRemappedFile(
        unit.path, llvm::MemoryBuffer::getMemBufferCopy(unit.text, unit.path).release());
    return invocation;
}

/// Runs the front end, the unit's rewrite and then the back end, which writes to `output`.
std::unique_ptr<llvm::Module> compile(const Unit& unit, llvm::LLVMContext& context,
                                      clang::BackendAction action, llvm::SmallString<0>& output) {
    initialiseLlvm();
    ErrorList errors(unit.generated);
    clang::CompilerInstance clang;
    clang.setInvocation(invocationFor(unit, errors));
    clang.createDiagnostics(&errors, false);
    clang.createFileManager(filesWithRuntimeHeaders());

    clang.getCodeGenOpts().DisableLLVMPasses = true;
    clang::EmitLLVMOnlyAction frontEnd(&context);
    clang.ExecuteAction(frontEnd);
    errors.throwIfAny();
    std::unique_ptr<llvm::Module> module = frontEnd.takeModule();
    invariant(module != nullptr, "a module from Clang");
    if (unit.rewrite) unit.rewrite(*module);

    // LLVM would print a line for each loop that a pragma failed to vectorise or unroll.
    context.setDiagnosticHandlerCallBack([](const llvm::DiagnosticInfo*, void*) {});
    clang.getCodeGenOpts().DisableLLVMPasses = false;
    clang::EmitBackendOutput(clang.getDiagnostics(), clang.getHeaderSearchOpts(), clang.getCodeGenOpts(),
                             clang.getTargetOpts(), clang.getLangOpts(), module->getDataLayoutStr(),
                             module.get(), action, &clang.getVirtualFileSystem(),
                             std::make_unique<llvm::raw_svector_ostream>(output));
    errors.throwIfAny();
    return module;
}

std::string compileToText(const Unit& unit, clang::BackendAction action) {
    llvm::LLVMContext context;
    llvm::SmallString<0> text;
    compile(unit, context, action, text);
    return text.str().str();
}

} // namespace

std::unique_ptr<llvm::Module> compileToModule(const Unit& unit, llvm::LLVMContext& context) {
    llvm::SmallString<0> nothing;
    return compile(unit, context, clang::Backend_EmitNothing, nothing);
}

std::string compileToIr(const Unit& unit) { return compileToText(unit, clang::Backend_EmitLL); }
std::string compileToAssembly(const Unit& unit) { return compileToText(unit, clang::Backend_EmitAssembly); }

void initialiseLlvm() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    llvm::InitializeNativeTargetAsmParser();
}

std::string clangVersion() { return "Clang " CLANG_VERSION_STRING; }

} // namespace heddle::runtime
