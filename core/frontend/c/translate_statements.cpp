#include "frontend/c/translator.h"

#include <fmt/core.h>

namespace heddle::c {

using llvm::dyn_cast;
using llvm::isa;
using scalar::Block;
using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

namespace {

/// The `i = first` or `int i = first` of a `for`.
struct Start {
    const clang::VarDecl* counter = nullptr;
    const clang::Expr* first = nullptr;
};

Start startOf(const clang::Stmt* init) {
    if (const auto* declared = llvm::dyn_cast_or_null<clang::DeclStmt>(init);
        declared && declared->isSingleDecl())
        if (const auto* counter = dyn_cast<clang::VarDecl>(declared->getSingleDecl()))
            return {counter, counter->getInit()};
    const auto* assignment = llvm::dyn_cast_or_null<clang::BinaryOperator>(init);
    if (!assignment || assignment->getOpcode() != clang::BO_Assign) return {};
    return {variableOf(assignment->getLHS()), assignment->getRHS()};
}

/// What an increment adds to the counter, or takes from it. A null amount is 1.
struct Increment {
    const clang::Expr* amount = nullptr;
    bool subtracts = false;
};

std::optional<Increment> incrementOf(const clang::Expr* expr, const clang::VarDecl* counter) {
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(expr->IgnoreParens())) {
        if (!unary->isIncrementDecrementOp() || variableOf(unary->getSubExpr()) != counter)
            return std::nullopt;
        return Increment{nullptr, unary->isDecrementOp()};
    }
    const auto* change = dyn_cast<clang::BinaryOperator>(expr->IgnoreParens());
    if (!change || !change->isAssignmentOp() || variableOf(change->getLHS()) != counter) return std::nullopt;
    if (change->getOpcode() == clang::BO_Assign) {
        change = dyn_cast<clang::BinaryOperator>(change->getRHS()->IgnoreParenImpCasts());
        if (!change || !change->isAdditiveOp() || variableOf(change->getLHS()) != counter)
            return std::nullopt;
    }
    const clang::BinaryOperatorKind kind = change->getOpcode();
    const bool subtracts = kind == clang::BO_Sub || kind == clang::BO_SubAssign;
    const bool adds = kind == clang::BO_Add || kind == clang::BO_AddAssign;
    if ((!adds && !subtracts) || !change->getRHS()->getType()->isIntegerType()) return std::nullopt;
    return Increment{change->getRHS(), subtracts};
}

} // namespace

Block Translator::statement(const clang::Stmt* stmt) {
    if (!stmt) return {};
    if (const auto* attributed = dyn_cast<clang::AttributedStmt>(stmt))
        return statement(attributed->getSubStmt());
    if (const auto* labelled = dyn_cast<clang::LabelStmt>(stmt)) {
        if (labelled->getDecl()->isUsed()) unsupported(labelled->getIdentLoc(), "'goto' cannot be modelled");
        Block block = statement(labelled->getSubStmt());
        if (!block.empty()) block.front().label = labelled->getName();
        return block;
    }
    Block block = unlabelled(*stmt);
    for (scalar::Stmt& part : block)
        if (part.origin.line == 0) part.origin = spanOf(*stmt, m_context);
    return block;
}

Block Translator::unlabelled(const clang::Stmt& stmt) {
    Block block;
    if (const auto* compound = dyn_cast<clang::CompoundStmt>(&stmt)) {
        for (const clang::Stmt* inner : compound->body()) append(block, statement(inner));
        return block;
    }
    if (const auto* declarations = dyn_cast<clang::DeclStmt>(&stmt)) {
        for (const clang::Decl* declared : declarations->decls()) append(block, declaration(*declared));
        return block;
    }
    if (const auto* expr = dyn_cast<clang::Expr>(&stmt)) return effect(expr);
    if (const auto* loop = dyn_cast<clang::ForStmt>(&stmt)) return forLoop(*loop);
    if (const auto* loop = dyn_cast<clang::WhileStmt>(&stmt))
        return {{scalar::While{expression(loop->getCond()), statement(loop->getBody())}}};
    if (const auto* branch = dyn_cast<clang::IfStmt>(&stmt))
        return {{scalar::If{expression(branch->getCond()), statement(branch->getThen()),
                            statement(branch->getElse())}}};
    if (isa<clang::BreakStmt>(stmt)) return {{scalar::Jump::Break}};
    if (isa<clang::ContinueStmt>(stmt)) return {{scalar::Jump::Continue}};
    if (isa<clang::NullStmt>(stmt)) return {};
    const char* what = isa<clang::ReturnStmt>(stmt)   ? "'return'"
                       : isa<clang::GotoStmt>(stmt)   ? "'goto'"
                       : isa<clang::SwitchStmt>(stmt) ? "'switch'"
                       : isa<clang::DoStmt>(stmt)     ? "a 'do' loop"
                                                      : "this kind of statement";
    unsupported(stmt.getBeginLoc(), fmt::format("{} cannot be modelled", what));
}

Block Translator::declaration(const clang::Decl& declared) {
    const auto* variable = dyn_cast<clang::VarDecl>(&declared);
    if (!variable || !variable->hasLocalStorage())
        unsupported(declared.getSourceRange(), "only ordinary local variables can be declared in a region");
    if (variable->getType()->isPointerType()) return pointerDeclaration(*variable);
    scalar::Declare node;
    clang::QualType type = variable->getType();
    while (const clang::ArrayType* array = m_context.getAsArrayType(type)) {
        if (variable->hasInit())
            unsupported(declared.getSourceRange(), "an array's initialiser cannot be modelled");
        const auto* fixed = dyn_cast<clang::ConstantArrayType>(array);
        node.extents.push_back(fixed
                                   ? scalar::integer(fixed->getSExtSize())
                                   : expression(llvm::cast<clang::VariableArrayType>(array)->getSizeExpr()));
        type = array->getElementType();
    }
    node.type = typeOf(type, declared.getSourceRange());
    node.name = m_names[variable] = reserve(variable->getName().str());
    if (variable->hasInit()) node.value = convertedTo(type, variable->getInit());
    return {{std::move(node)}};
}

scalar::Stmt Translator::update(const clang::Expr* target, Op op, const ExprRef& operand, Type computeIn) {
    const ExprRef old = place(target);
    const ExprRef result = scalar::make({scalar::Apply{op, {cast(computeIn, old), operand}}, computeIn});
    return {scalar::Assign{place(target), cast(old->type, result)}};
}

Block Translator::effect(const clang::Expr* expr) {
    expr = expr->IgnoreParens();
    if (!expr->HasSideEffects(m_context)) return {};
    if (const auto* unary = dyn_cast<clang::UnaryOperator>(expr); unary && unary->isIncrementDecrementOp()) {
        Type type = typeOf(unary->getType(), unary->getSourceRange());
        if (byteSize(type) < byteSize(Type::I32)) type = Type::I32;
        return {update(unary->getSubExpr(), unary->isIncrementOp() ? Op::Add : Op::Subtract,
                       cast(type, scalar::integer(1, Type::I32)), type)};
    }
    if (const auto* compound = dyn_cast<clang::CompoundAssignOperator>(expr))
        return {update(compound->getLHS(), binaryOp(*compound), expression(compound->getRHS()),
                       typeOf(compound->getComputationResultType(), expr->getSourceRange()))};
    const auto* binary = dyn_cast<clang::BinaryOperator>(expr);
    if (binary && binary->isCommaOp()) {
        Block block = effect(binary->getLHS());
        append(block, effect(binary->getRHS()));
        return block;
    }
    if (!binary || !binary->isAssignmentOp()) {
        // What can be translated has no effect; what cannot, says why.
        if (const auto* call = dyn_cast<clang::CallExpr>(expr))
            invocation(*call);
        else
            expression(expr);
        return {};
    }
    const ExprRef target = place(binary->getLHS());
    const auto* chained = dyn_cast<clang::BinaryOperator>(binary->getRHS()->IgnoreParenImpCasts());
    if (!chained || !chained->isAssignmentOp())
        return {{scalar::Assign{target, expression(binary->getRHS())}}};
    Block block = effect(chained);
    const ExprRef passed = place(chained->getLHS());
    for (const ExprRef& subscript : childrenOf(*passed))
        if (namesIn(subscript).contains(passed->as<scalar::Load>()->name))
            unsupported(chained->getSourceRange(), "this chained assignment changes its own subscript");
    block.emplace_back().node = scalar::Assign{target, cast(target->type, passed)};
    return block;
}

ExprRef Translator::stepOf(const clang::Expr* increment, const clang::VarDecl* counter) {
    const Increment change = incrementOf(increment, counter).value_or(Increment{});
    if (!change.amount) return scalar::integer(change.subtracts ? -1 : 1);
    const ExprRef amount = cast(Type::I64, expression(change.amount));
    return change.subtracts ? scalar::make({scalar::Apply{Op::Negate, {amount}}, Type::I64}) : amount;
}

Block Translator::forLoop(const clang::ForStmt& loop) {
    const auto [counter, first] = startOf(loop.getInit());
    const bool counted = counter && first && counter->getType()->isIntegerType() && loop.getCond() &&
                         loop.getInc() && incrementOf(loop.getInc(), counter);
    if (!counted) {
        walk(loop.getBody(), [&](const clang::Stmt& inner) {
            if (isa<clang::ContinueStmt>(inner))
                unsupported(inner.getBeginLoc(), "'continue' can be modelled only in a loop that counts");
        });
        Block block = statement(loop.getInit());
        scalar::While repeated{loop.getCond() ? expression(loop.getCond()) : scalar::integer(1, Type::I32),
                               statement(loop.getBody())};
        append(repeated.body, statement(loop.getInc()));
        block.push_back({std::move(repeated), spanOf(loop, m_context)});
        return {{scalar::Scope{std::move(block)}}};
    }
    scalar::For node{.type = typeOf(counter->getType(), counter->getSourceRange()),
                     .declaresCounter = isa<clang::DeclStmt>(loop.getInit())};
    const std::string own = counter->getName().str();
    if (node.declaresCounter) m_names[counter] = m_idleCounters.erase(own) != 0 ? own : reserve(own);
    node.counter = nameOf(*counter);
    node.first = expression(first);
    node.condition = loopCondition(loop.getCond());
    node.step = stepOf(loop.getInc(), counter);
    node.body = statement(loop.getBody());
    // A counter that the body changes is a variable like any other, and keeps its name to itself.
    if (node.declaresCounter && !assignedIn(node.body).contains(node.counter))
        m_idleCounters.insert(node.counter);
    return {{std::move(node)}};
}

} // namespace heddle::c
