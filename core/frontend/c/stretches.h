#pragma once

#include "frontend/c/clang_ast.h"

namespace heddle::c {

/// Statements that follow each other in one block.
struct Run {
    Span where; ///< From the end of what comes before, so that pragmas on the first stay inside.
    std::vector<const clang::Stmt*> statements;
};

/// The runs to model: what lies within each of `scops` or, with none, the loops of the function's body.
/// Adds a warning for each loop that is left as written. Throws `Error` if a scop cannot be translated.
std::vector<Run> findRuns(const clang::FunctionDecl& function, const VariableUses& uses,
                          const std::vector<Span>& scops, std::vector<Diagnostic>& warnings);

} // namespace heddle::c
