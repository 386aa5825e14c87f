#include "frontend/c/clang_command.h"
#include "frontend/c/describe.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <fmt/format.h>

namespace heddle::c {
namespace {

class DiagnosticCollector : public clang::DiagnosticConsumer {
public:
    DiagnosticCollector(const Source& source, std::vector<Diagnostic>& out) : m_source(source), m_out(out) {}

    void HandleDiagnostic(clang::DiagnosticsEngine::Level level, const clang::Diagnostic& info) override {
        DiagnosticConsumer::HandleDiagnostic(level, info);
        if (level < clang::DiagnosticsEngine::Warning) return;
        llvm::SmallString<128> message;
        info.FormatDiagnostic(message);
        Diagnostic made{level == clang::DiagnosticsEngine::Warning ? Problem::None : Problem::InvalidInput,
                        m_source.path,
                        {},
                        message.str().str()};
        if (info.getLocation().isValid() && info.hasSourceManager()) {
            const clang::SourceManager& sources = info.getSourceManager();
            const clang::SourceLocation at = sources.getExpansionLoc(info.getLocation());
            const unsigned offset = sources.getFileOffset(at);
            const unsigned length = clang::Lexer::MeasureTokenLength(at, sources, clang::LangOptions());
            made.where = {offset, offset + length, static_cast<int>(sources.getExpansionLineNumber(at)),
                          static_cast<int>(sources.getExpansionColumnNumber(at))};
            if (!sources.isWrittenInMainFile(at)) made.file = sources.getBufferName(at).str();
        }
        m_out.push_back(std::move(made));
    }

private:
    const Source& m_source;
    std::vector<Diagnostic>& m_out;
};

struct Pragma {
    clang::SourceLocation where;
    bool opens = false;
};

class ScopPragma : public clang::PragmaHandler {
public:
    ScopPragma(bool opens, std::vector<Pragma>& seen)
        : PragmaHandler(opens ? "scop" : "endscop"), m_opens(opens), m_seen(seen) {}

    void HandlePragma(clang::Preprocessor&, clang::PragmaIntroducer introducer, clang::Token&) override {
        m_seen.push_back({introducer.Loc, m_opens});
    }

private:
    bool m_opens;
    std::vector<Pragma>& m_seen;
};

std::vector<Span> pairUp(const std::vector<Pragma>& pragmas, const clang::ASTContext& context) {
    const std::vector<const clang::FunctionDecl*> functions = functionsOf(context);
    std::vector<Span> scops;
    for (std::size_t at = 0; at < pragmas.size(); at += 2) {
        Span scop = spanOf(pragmas[at].where, context);
        const auto fail = [&](const char* message) { return Error(Problem::InvalidInput, message, scop); };
        if (!pragmas[at].opens) throw fail("this '#pragma endscop' has no '#pragma scop'");
        if (at + 1 == pragmas.size() || pragmas[at + 1].opens)
            throw fail("this '#pragma scop' has no '#pragma endscop'");
        if (scop.line == 0) continue;
        scop.end = spanOf(pragmas[at + 1].where, context).begin;
        if (std::ranges::all_of(functions,
                                [&](const auto* function) { return scopsIn(*function, {scop}).empty(); }))
            throw fail("a scop has to lie within one function");
        scops.push_back(scop);
    }
    return scops;
}

/// The functions with loops, the likeliest entry first: one with a scop, else the deepest nest.
std::vector<const clang::FunctionDecl*> candidatesIn(const clang::ASTContext& context,
                                                     const std::vector<Span>& scops) {
    std::vector<const clang::FunctionDecl*> functions = functionsOf(context);
    std::erase_if(functions,
                  [](const clang::FunctionDecl* function) { return loopDepth(function->getBody()) == 0; });
    std::ranges::stable_sort(functions, std::greater(), [&](const clang::FunctionDecl* function) {
        return std::tuple(!scopsIn(*function, scops).empty(), !function->isMain(),
                          loopDepth(function->getBody()));
    });
    return functions;
}

class ParseAction : public clang::ASTFrontendAction {
public:
    ParseAction(const Source& source, Parsed& parsed) : m_source(source), m_parsed(parsed) {}

    /// Set if translating failed in a way that must not unwind through Clang.
    std::exception_ptr failure() const { return m_failure; }

protected:
    std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                          llvm::StringRef) override {
        // The preprocessor owns its handlers.
        for (const bool opens : {true, false})
            compiler.getPreprocessor().AddPragmaHandler(new ScopPragma(opens, m_pragmas));
        return std::make_unique<clang::ASTConsumer>();
    }

    void EndSourceFileAction() override {
        if (firstProblem(m_parsed.diagnostics) != Problem::None) return;
        try {
            translate(getCompilerInstance().getASTContext());
        } catch (const Error& error) {
            for (Diagnostic diagnostic : error.diagnostics())
                m_parsed.diagnostics.push_back(std::move(diagnostic));
        } catch (...) {
            m_failure = std::current_exception();
        }
    }

private:
    void translate(const clang::ASTContext& context) {
        const std::vector<Span> scops = pairUp(m_pragmas, context);
        const clang::FunctionDecl* entry = nullptr;
        for (const clang::FunctionDecl* function : candidatesIn(context, scops)) {
            m_parsed.entries.push_back(function->getName().str());
            if (!entry && (m_source.entry.empty() || m_source.entry == m_parsed.entries.back()))
                entry = function;
        }
        if (m_parsed.entries.empty())
            throw Error(Problem::Unsupported, "no function in this file has a loop");
        if (!entry)
            throw Error(Problem::InvalidInput,
                        fmt::format("there is no function '{}' with a loop; choose from: {}", m_source.entry,
                                    fmt::join(m_parsed.entries, ", ")));
        m_parsed.function = describe(*entry, scops, m_source, m_parsed.diagnostics);
    }

    const Source& m_source;
    Parsed& m_parsed;
    std::vector<Pragma> m_pragmas;
    std::exception_ptr m_failure;
};

} // namespace

Parsed parse(const Source& source) {
    Parsed parsed;
    DiagnosticCollector collector(source, parsed.diagnostics);

    std::vector<std::string> words = clangCommand();
    std::ranges::move(sourceFlags(source), std::back_inserter(words));
    words.insert(words.end(), {"-fsyntax-only", "-fno-caret-diagnostics", "-x", "c", "--", source.path});
    std::vector<const char*> arguments;
    std::ranges::transform(words, std::back_inserter(arguments), &std::string::c_str);
    clang::CreateInvocationOptions options;
    options.Diags =
        clang::CompilerInstance::createDiagnostics(new clang::DiagnosticOptions, &collector, false);
    std::shared_ptr<clang::CompilerInvocation> invocation = clang::createInvocation(arguments, options);
    if (!invocation) return parsed;
    invocation->getFrontendOpts().DisableFree = false;
    invocation->getPreprocessorOpts().addRemappedFile(
        source.path, llvm::MemoryBuffer::getMemBufferCopy(source.text.value_or(""), source.path).release());

    clang::CompilerInstance compiler;
    compiler.setInvocation(std::move(invocation));
    compiler.createDiagnostics(&collector, false);
    ParseAction action(source, parsed);
    compiler.ExecuteAction(action);
    if (action.failure()) std::rethrow_exception(action.failure());
    return parsed;
}

} // namespace heddle::c
