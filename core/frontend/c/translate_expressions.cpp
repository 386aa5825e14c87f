#include "frontend/c/translator.h"

#include "base/names.h"
#include "scalar/maths.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::c {

using llvm::dyn_cast;
using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

namespace {

constexpr std::size_t deepestInlining = 8;
constexpr std::size_t largestInlined = 5000;

/// The expression of a function that does nothing but return it.
const clang::Expr* soleResultOf(const clang::FunctionDecl& function) {
    const auto* body = llvm::dyn_cast_or_null<clang::CompoundStmt>(function.getBody());
    const auto* result =
        body && body->size() == 1 ? dyn_cast<clang::ReturnStmt>(body->body_front()) : nullptr;
    return result ? result->getRetValue() : nullptr;
}

} // namespace

void Translator::unsupported(clang::SourceRange where, const std::string& message) const {
    throw Error(Problem::Unsupported, message, spanOf(where, m_context));
}

Type Translator::typeOf(clang::QualType type, clang::SourceRange where) const {
    const std::optional<Type> known = scalarTypeOf(type, m_context);
    if (!known) unsupported(where, fmt::format("values of type '{}' cannot be modelled", type.getAsString()));
    return *known;
}

std::string Translator::reserve(const std::string& wanted) {
    return *m_taken.insert(freshName(wanted, [&](const std::string& name) { return m_taken.contains(name); }))
                .first;
}

std::string Translator::nameOf(const clang::VarDecl& variable) {
    const auto [entry, isNew] = m_names.try_emplace(&variable);
    if (isNew) {
        entry->second = reserve(variable.getName().str());
        m_free.push_back(&variable);
    }
    return entry->second;
}

ExprRef Translator::made(const clang::Expr& from, decltype(scalar::Expr::node) node) const {
    return scalar::make({std::move(node), typeOf(from.getType(), from.getSourceRange()),
                         spanOf(from.getSourceRange(), m_context)});
}

ExprRef Translator::convertedTo(clang::QualType type, const clang::Expr* expr) {
    return scalar::cast(typeOf(type, expr->getSourceRange()), expression(expr));
}

ExprRef Translator::constant(const clang::Expr& expr) const {
    clang::Expr::EvalResult result;
    if (!expr.getType()->isArithmeticType() || !expr.EvaluateAsRValue(result, m_context) ||
        result.HasSideEffects)
        return nullptr;
    const Type type = typeOf(expr.getType(), expr.getSourceRange());
    if (result.Val.isFloat()) return made(expr, scalar::Real{result.Val.getFloat().convertToDouble()});
    if (!result.Val.isInt()) return nullptr;
    const llvm::APSInt& bits = result.Val.getInt();
    const long value = bits.isSigned() ? bits.getSExtValue() : static_cast<long>(bits.getZExtValue());
    if (type == Type::I64 && std::in_range<int>(value)) return cast(type, scalar::integer(value, Type::I32));
    return made(expr, scalar::Integer{value});
}

ExprRef Translator::expression(const clang::Expr* expr) {
    expr = expr->IgnoreParens();
    if (ExprRef value = constant(*expr)) return value;
    if (expr->isGLValue()) return place(expr);
    if (const auto* conversion = dyn_cast<clang::CastExpr>(expr))
        return convertedTo(expr->getType(), conversion->getSubExpr());
    if (const auto* call = dyn_cast<clang::CallExpr>(expr)) return invocation(*call);
    return operation(*expr);
}

bool Translator::isMadeOfSizes(const clang::Expr* expr) const {
    expr = expr->IgnoreParenCasts();
    if (!expr->getType()->isIntegerType()) return false;
    if (expr->isIntegerConstantExpr(m_context)) return true;
    if (const clang::VarDecl* variable = variableOf(expr))
        return m_uses.neverChanges(*variable) && !m_uses.isShadowed(*variable) &&
               (!m_names.contains(variable) || std::ranges::count(m_free, variable) != 0);
    const auto* binary = dyn_cast<clang::BinaryOperator>(expr);
    return binary && (binary->isAdditiveOp() || binary->getOpcode() == clang::BO_Mul) &&
           isMadeOfSizes(binary->getLHS()) && isMadeOfSizes(binary->getRHS());
}

ExprRef Translator::loopCondition(const clang::Expr* condition) {
    m_inLoopCondition = true;
    const ExprRef translated = expression(condition);
    m_inLoopCondition = false;
    return translated;
}

Op Translator::binaryOp(const clang::BinaryOperator& expr) const {
    switch (expr.isCompoundAssignmentOp()
                ? clang::BinaryOperator::getOpForCompoundAssignment(expr.getOpcode())
                : expr.getOpcode()) {
    case clang::BO_Add: return Op::Add;
    case clang::BO_Sub: return Op::Subtract;
    case clang::BO_Mul: return Op::Multiply;
    case clang::BO_Div: return Op::Divide;
    case clang::BO_Rem: return Op::Remainder;
    case clang::BO_Shl: return Op::ShiftLeft;
    case clang::BO_Shr: return Op::ShiftRight;
    case clang::BO_And: return Op::BitAnd;
    case clang::BO_Or: return Op::BitOr;
    case clang::BO_Xor: return Op::BitXor;
    case clang::BO_LT: return Op::Less;
    case clang::BO_LE: return Op::LessEqual;
    case clang::BO_GT: return Op::Greater;
    case clang::BO_GE: return Op::GreaterEqual;
    case clang::BO_EQ: return Op::Equal;
    case clang::BO_NE: return Op::NotEqual;
    case clang::BO_LAnd: return Op::And;
    case clang::BO_LOr: return Op::Or;
    default: unsupported(expr.getSourceRange(), "a comma inside an expression cannot be modelled");
    }
}

ExprRef Translator::operation(const clang::Expr& expr) {
    const auto* binary = dyn_cast<clang::BinaryOperator>(&expr);
    const auto* unary = dyn_cast<clang::UnaryOperator>(&expr);
    if ((binary && binary->isAssignmentOp()) || (unary && unary->isIncrementDecrementOp()))
        unsupported(expr.getSourceRange(),
                    "an assignment inside an expression cannot be modelled; make it a statement of its own");
    if (binary && binary->getOpcode() == clang::BO_Mul && m_inLoopCondition && m_calls.empty() &&
        isMadeOfSizes(binary) && !constant(*binary->getLHS()) && !constant(*binary->getRHS())) {
        const auto isSame = [&](const auto& known) {
            return spellingOf(*known.second, m_context) == spellingOf(expr, m_context);
        };
        auto product = std::ranges::find_if(m_products, isSame);
        if (product == m_products.end()) product = m_products.emplace(reserve("count"), binary).first;
        return made(expr, scalar::Load{product->first, {}});
    }
    if (binary)
        return made(expr, scalar::Apply{binaryOp(*binary),
                                        {expression(binary->getLHS()), expression(binary->getRHS())}});
    if (const auto* choice = dyn_cast<clang::ConditionalOperator>(&expr))
        return made(expr, scalar::Apply{Op::Select,
                                        {expression(choice->getCond()), expression(choice->getTrueExpr()),
                                         expression(choice->getFalseExpr())}});
    if (unary && unary->getOpcode() == clang::UO_Plus) return expression(unary->getSubExpr());
    for (const auto& [opcode, op] :
         {std::pair{clang::UO_Minus, Op::Negate}, std::pair{clang::UO_LNot, Op::Not},
          std::pair{clang::UO_Not, Op::Complement}})
        if (unary && unary->getOpcode() == opcode)
            return made(expr, scalar::Apply{op, {expression(unary->getSubExpr())}});
    unsupported(expr.getSourceRange(), "this kind of expression cannot be modelled");
}

ExprRef Translator::invocation(const clang::CallExpr& call) {
    const clang::FunctionDecl* callee = call.getDirectCallee();
    if (!callee) unsupported(call.getSourceRange(), "a call through a pointer cannot be modelled");
    std::string_view name = callee->getName();
    if (constexpr std::string_view prefix = "__builtin_"; name.starts_with(prefix))
        name.remove_prefix(prefix.size());

    const auto maths = scalar::findMathsFunction(name);
    if (maths && !callee->hasBody() && std::cmp_equal(call.getNumArgs(), maths->arguments)) {
        scalar::Call node{mathsName(maths->stem, maths->type), {}};
        for (const clang::Expr* argument : call.arguments())
            node.arguments.push_back(cast(maths->type, expression(argument)));
        return made(call, std::move(node));
    }
    const clang::Expr* result = soleResultOf(*callee);
    const clang::FunctionDecl* helper = callee->getDefinition();
    if (!result || helper->getNumParams() != call.getNumArgs() || m_calls.size() == deepestInlining)
        unsupported(
            call.getSourceRange(),
            fmt::format("the call of '{}' cannot be modelled; only maths functions can, and functions "
                        "that consist of one return statement",
                        name));
    std::map<const clang::VarDecl*, ExprRef> arguments;
    for (unsigned at = 0; at < call.getNumArgs(); ++at)
        arguments[helper->getParamDecl(at)] =
            convertedTo(helper->getParamDecl(at)->getType(), call.getArg(at));
    m_calls.push_back(std::move(arguments));
    const ExprRef value = convertedTo(call.getType(), result);
    m_calls.pop_back();
    // An argument is repeated at each use, so nested calls multiply.
    std::size_t parts = 0;
    forEachPart(value, [&](const ExprRef&) { ++parts; });
    if (parts > largestInlined)
        unsupported(call.getSourceRange(),
                    "these nested calls are too large once inlined; keep part of the result in a variable");
    return value;
}

} // namespace heddle::c
