#pragma once

#include "frontend/c/clang_ast.h"
#include "frontend/c/function.h"

namespace heddle::c {

/// Turns the statements of one stretch into scalar code. Throws `Error` for what Heddle cannot model.
class Translator {
public:
    Translator(const clang::ASTContext& context, const VariableUses& uses)
        : m_context(context), m_uses(uses) {}

    scalar::Block statement(const clang::Stmt* stmt);
    scalar::ExprRef expression(const clang::Expr* expr);

    /// The name in the translated code, where no two variables in scope share one.
    std::string nameOf(const clang::VarDecl& variable);

    /// A name that no variable has or will get.
    std::string reserve(const std::string& wanted);

    /// The variables used so far and not declared, in order of first use.
    const std::vector<const clang::VarDecl*>& freeVariables() const { return m_free; }

    [[noreturn]] void unsupported(clang::SourceRange where, const std::string& message) const;
    scalar::Type typeOf(clang::QualType type, clang::SourceRange where) const;

    /// The products of sizes in loop bounds so far. Each is computed beforehand, as a size of its own.
    const std::map<std::string, const clang::Expr*>& products() const { return m_products; }

private:
    /// An element, or the start of a row if there are fewer subscripts than dimensions.
    struct Address {
        const clang::VarDecl* array = nullptr;
        std::vector<scalar::ExprRef> index;
    };
    Address addressOf(const clang::Expr* lvalue);
    Address pointee(const clang::Expr* pointer);
    scalar::Block pointerDeclaration(const clang::VarDecl& pointer);
    scalar::ExprRef loopCondition(const clang::Expr* condition);
    bool isMadeOfSizes(const clang::Expr* expr) const;

    scalar::Block unlabelled(const clang::Stmt& stmt);
    scalar::Block declaration(const clang::Decl& declared);
    scalar::Block effect(const clang::Expr* expr);
    scalar::Stmt update(const clang::Expr* target, scalar::Op op, const scalar::ExprRef& operand,
                        scalar::Type computeIn);
    scalar::Block forLoop(const clang::ForStmt& loop);
    scalar::ExprRef stepOf(const clang::Expr* increment, const clang::VarDecl* counter);

    scalar::ExprRef constant(const clang::Expr& expr) const;
    scalar::ExprRef place(const clang::Expr* expr);
    scalar::ExprRef operation(const clang::Expr& expr);
    scalar::ExprRef invocation(const clang::CallExpr& call);
    scalar::Op binaryOp(const clang::BinaryOperator& expr) const;
    scalar::ExprRef made(const clang::Expr& from, decltype(scalar::Expr::node) node) const;
    scalar::ExprRef convertedTo(clang::QualType type, const clang::Expr* expr);

    const clang::ASTContext& m_context;
    const VariableUses& m_uses;
    std::map<const clang::VarDecl*, std::string> m_names;
    std::set<std::string> m_taken;
    std::set<std::string> m_idleCounters; ///< Of finished loops, which later loops may use again.
    std::vector<const clang::VarDecl*> m_free;
    std::map<const clang::VarDecl*, Address> m_pointers; ///< Those declared in the stretch.
    std::map<std::string, const clang::Expr*> m_products;
    bool m_inLoopCondition = false;
    /// For each helper function being inlined, the arguments of its parameters.
    std::vector<std::map<const clang::VarDecl*, scalar::ExprRef>> m_calls;
};

} // namespace heddle::c
