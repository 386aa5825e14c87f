#pragma once

#include "frontend/c/clang_ast.h"
#include "frontend/c/function.h"

namespace heddle::c {

/// Translates a function. `scops` are those of its file. Throws `Error`, and adds to `warnings`.
Function describe(const clang::FunctionDecl& function, const std::vector<Span>& scops, const Source& source,
                  std::vector<Diagnostic>& warnings);

/// The scops that lie in the function.
std::vector<Span> scopsIn(const clang::FunctionDecl& function, std::vector<Span> scops);

/// The functions that the main file defines.
std::vector<const clang::FunctionDecl*> functionsOf(const clang::ASTContext& context);

} // namespace heddle::c
