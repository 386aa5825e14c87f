#include "frontend/c/translator.h"

#include <fmt/core.h>

#include <algorithm>

// Pointer arithmetic becomes subscripts: `*(a + i)`, `(&a[k])[i]` and `row[i]` are all elements of `a`.
namespace heddle::c {

using llvm::dyn_cast;
using scalar::ExprRef;
using scalar::Op;

namespace {

bool isZero(const ExprRef& subscript) {
    const auto* number = subscript->as<scalar::Integer>();
    return number && number->value == 0;
}

ExprRef moved(const ExprRef& subscript, Op op, const ExprRef& distance) {
    if (op == Op::Add && isZero(subscript)) return distance;
    return onIndices(op, cast(scalar::Type::I64, subscript), cast(scalar::Type::I64, distance));
}

} // namespace

Translator::Address Translator::addressOf(const clang::Expr* lvalue) {
    lvalue = lvalue->IgnoreParens();
    if (const clang::VarDecl* variable = variableOf(lvalue)) {
        if (!m_calls.empty() && !m_calls.back().contains(variable) && m_uses.isShadowed(*variable))
            unsupported(lvalue->getSourceRange(),
                        "the caller cannot name this variable, which is hidden or declared after it");
        return {variable, {}};
    }
    if (const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(lvalue)) {
        Address address = pointee(subscript->getBase());
        address.index.back() = moved(address.index.back(), Op::Add, expression(subscript->getIdx()));
        return address;
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(lvalue);
    if (unary && unary->getOpcode() == clang::UO_Deref) return pointee(unary->getSubExpr());
    unsupported(lvalue->getSourceRange(), llvm::isa<clang::MemberExpr>(lvalue)
                                              ? "struct fields cannot be modelled; copy this to a variable"
                                              : "this kind of expression cannot be modelled");
}

Translator::Address Translator::pointee(const clang::Expr* pointer) {
    pointer = pointer->IgnoreParens();
    if (const auto* conversion = dyn_cast<clang::CastExpr>(pointer)) {
        const clang::CastKind kind = conversion->getCastKind();
        if (kind == clang::CK_NoOp) return pointee(conversion->getSubExpr());
        if (kind == clang::CK_ArrayToPointerDecay || kind == clang::CK_LValueToRValue) {
            Address address = addressOf(conversion->getSubExpr());
            if (kind == clang::CK_LValueToRValue && !address.index.empty())
                unsupported(
                    pointer->getSourceRange(),
                    "a pointer that is read from memory cannot be modelled; use an array such as 'a[n][m]'");
            if (kind == clang::CK_LValueToRValue && m_pointers.contains(address.array))
                return m_pointers.at(address.array);
            address.index.push_back(scalar::integer(0));
            return address;
        }
    }
    if (const auto* sum = dyn_cast<clang::BinaryOperator>(pointer); sum && sum->isAdditiveOp()) {
        const bool pointerFirst = sum->getLHS()->getType()->isPointerType();
        Address address = pointee(pointerFirst ? sum->getLHS() : sum->getRHS());
        address.index.back() = moved(address.index.back(), binaryOp(*sum),
                                     expression(pointerFirst ? sum->getRHS() : sum->getLHS()));
        return address;
    }
    const auto* unary = dyn_cast<clang::UnaryOperator>(pointer);
    if (unary && unary->getOpcode() == clang::UO_AddrOf && !variableOf(unary->getSubExpr()) &&
        !unary->getSubExpr()->getType()->isArrayType())
        return addressOf(unary->getSubExpr());
    unsupported(pointer->getSourceRange(),
                "this pointer cannot be modelled; only an array plus an offset can");
}

ExprRef Translator::place(const clang::Expr* expr) {
    Address address = addressOf(expr);
    if (!m_calls.empty() && m_calls.back().contains(address.array)) return m_calls.back().at(address.array);
    return made(*expr, scalar::Load{nameOf(*address.array), std::move(address.index)});
}

scalar::Block Translator::pointerDeclaration(const clang::VarDecl& pointer) {
    if (!pointer.hasInit() || !m_uses.neverChanges(pointer))
        unsupported(pointer.getSourceRange(),
                    fmt::format("the pointer '{}' changes, which cannot be modelled; use a subscript",
                                pointer.getName().str()));
    Address address = pointee(pointer.getInit());
    if (address.index.size() > 1 && std::ranges::all_of(address.index, isZero))
        unsupported(pointer.getSourceRange(),
                    "a flat view of an array with several dimensions cannot be modelled");
    // The offsets keep the values that they have now.
    scalar::Block offsets;
    for (ExprRef& subscript : address.index) {
        const std::string name = reserve(pointer.getName().str() + "_offset");
        offsets.emplace_back().node = scalar::Declare{name, subscript->type, {}, subscript};
        subscript = scalar::variable(name, subscript->type);
    }
    m_pointers[&pointer] = std::move(address);
    return offsets;
}

} // namespace heddle::c
