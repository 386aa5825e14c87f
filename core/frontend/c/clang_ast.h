#pragma once

#include "base/diagnostic.h"
#include "scalar/type.h"

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>
#include <clang/AST/Stmt.h>

#include <map>
#include <optional>
#include <set>

/// Questions about Clang's syntax tree.
namespace heddle::c {

/// Visits a statement and everything in it.
void walk(const clang::Stmt* stmt, const std::function<void(const clang::Stmt&)>& visit);

/// The variable that an expression names, if that is all it does.
const clang::VarDecl* variableOf(const clang::Expr* expr);

int loopDepth(const clang::Stmt* stmt);

/// Unset for a type that Heddle does not compute with.
std::optional<scalar::Type> scalarTypeOf(clang::QualType type, const clang::ASTContext& context);

/// The type as it was written, before an array parameter became a pointer.
clang::QualType declaredType(const clang::VarDecl& variable);

/// The expression as C, with its macros expanded.
std::string spellingOf(const clang::Expr& expr, const clang::ASTContext& context);

/// The text that the range expands from. Empty if that is not in the main file.
Span spanOf(clang::SourceRange range, const clang::ASTContext& context);

/// The same for a statement, with its semicolon.
Span spanOf(const clang::Stmt& stmt, const clang::ASTContext& context);

/// How a function uses its variables.
class VariableUses {
public:
    explicit VariableUses(const clang::FunctionDecl& function);

    /// Whether a pointer could reach the variable.
    bool escapes(const clang::VarDecl& variable) const;
    bool neverChanges(const clang::VarDecl& variable) const;
    /// Whether its name might mean something else, or nothing, somewhere in the function.
    bool isShadowed(const clang::VarDecl& variable) const;

    /// Whether the variable is named anywhere but in the given stretches of text.
    bool usedOutside(const clang::VarDecl& variable, const std::vector<Span>& stretches) const;

    /// Whether anything may read what the stretch leaves in the variable.
    bool readAfter(const clang::VarDecl& variable, Span stretch) const;

private:
    struct Uses {
        std::vector<std::uint32_t> offsets;
        int reads = 0;
        int writes = 0;
    };
    const Uses& usesOf(const clang::VarDecl& variable) const;
    void countUsesBy(const clang::Stmt& stmt);

    const clang::FunctionDecl& m_function;
    std::map<const clang::VarDecl*, Uses> m_uses;
    std::multiset<std::string> m_names;
    std::vector<Span> m_loops;
    bool m_jumps = false;
};

} // namespace heddle::c
