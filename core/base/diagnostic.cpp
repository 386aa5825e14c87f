#include "base/diagnostic.h"

#include <fmt/core.h>

namespace heddle {

std::string toText(const Diagnostic& diagnostic) {
    std::string place = diagnostic.file.empty() ? "heddle" : diagnostic.file;
    if (diagnostic.where.line > 0) place += fmt::format(":{}", diagnostic.where.line);
    if (diagnostic.where.column > 0) place += fmt::format(":{}", diagnostic.where.column);
    const char* severity = diagnostic.problem == Problem::None          ? "warning"
                           : diagnostic.problem == Problem::Unsupported ? "unsupported"
                                                                        : "error";
    return fmt::format("{}: {}: {}", place, severity, diagnostic.message);
}

Problem firstProblem(const std::vector<Diagnostic>& diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics)
        if (diagnostic.problem != Problem::None) return diagnostic.problem;
    return Problem::None;
}

Error::Error(std::vector<Diagnostic> diagnostics)
    : std::runtime_error(diagnostics.at(0).message), m_diagnostics(std::move(diagnostics)) {}

Error::Error(Problem problem, std::string message, Span where, std::string file)
    : Error(std::vector<Diagnostic>{{problem, std::move(file), where, std::move(message)}}) {}

void invariant(bool holds, std::string_view claim, std::source_location at) {
    if (!holds) throw CompilerBug(fmt::format("{}:{}: expected {}", at.file_name(), at.line(), claim));
}

} // namespace heddle
