#pragma once

#include <cstdint>
#include <source_location>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace heddle {

/// A stretch of a source file. Offsets count bytes and are half open; line 0 means "nowhere".
struct Span {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
    int line = 0;
    int column = 0;
    bool operator==(const Span&) const = default;
};

/// What went wrong. Each value is the exit status that the command line gives for it.
enum class Problem { None = 0, RunFailed = 1, InvalidInput = 2, StepRefused = 3, Unsupported = 4 };

/// A message for the user. With `Problem::None` it is a warning, and the work goes on.
struct Diagnostic {
    Problem problem = Problem::InvalidInput;
    std::string file;
    Span where;
    std::string message;
};

/// "file:line:column: error: message", leaving out what is not known.
std::string toText(const Diagnostic& diagnostic);

/// The problem of the first error in the list, or `Problem::None`.
Problem firstProblem(const std::vector<Diagnostic>& diagnostics);

/// The user's mistake or our limitation. Caught once, at the engine's or the worker's entry point.
class Error : public std::runtime_error {
public:
    explicit Error(std::vector<Diagnostic> diagnostics);
    Error(Problem problem, std::string message, Span where = {}, std::string file = {});
    const std::vector<Diagnostic>& diagnostics() const { return m_diagnostics; }

private:
    std::vector<Diagnostic> m_diagnostics;
};

/// Our own mistake.
struct CompilerBug : std::logic_error {
    using std::logic_error::logic_error;
};

void invariant(bool holds, std::string_view claim, std::source_location at = std::source_location::current());

} // namespace heddle
