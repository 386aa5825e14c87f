#include "scalar/expr.h"

#include "base/overloaded.h"

#include <algorithm>
#include <bit>

namespace heddle::scalar {
namespace {

template <class SomeExpr>
auto* childListOf(SomeExpr& expr) {
    if (auto* load = std::get_if<Load>(&expr.node)) return &load->index;
    if (auto* apply = std::get_if<Apply>(&expr.node)) return &apply->operands;
    auto* called = std::get_if<Call>(&expr.node);
    return called ? &called->arguments : nullptr;
}

bool isConstant(const ExprRef& expr, long value) {
    const auto* constant = expr->as<Integer>();
    return constant && constant->value == value;
}

} // namespace

ExprRef make(Expr expr) { return std::make_shared<const Expr>(std::move(expr)); }

ExprRef integer(long value, Type type) { return make({Integer{value}, type}); }

ExprRef variable(std::string name, Type type) { return element(std::move(name), {}, type); }

ExprRef element(std::string array, std::vector<ExprRef> index, Type type) {
    return make({Load{std::move(array), std::move(index)}, type});
}

ExprRef call(std::string function, std::vector<ExprRef> arguments, Type type) {
    return make({Call{std::move(function), std::move(arguments)}, type});
}

ExprRef cast(Type type, const ExprRef& value) {
    return value->type == type ? value : make({Apply{Op::Cast, {value}}, type, value->origin});
}

ExprRef onIndices(Op op, const ExprRef& left, const ExprRef& right) {
    const auto* first = left->as<Integer>();
    const auto* second = right->as<Integer>();
    if (op == Op::Min && first && second) return integer(std::min(first->value, second->value));
    if (op == Op::Add) {
        if (first && second) return integer(first->value + second->value);
        if (isConstant(left, 0)) return right;
    }
    if (op == Op::Multiply) {
        if (first && second) return integer(first->value * second->value);
        if (isConstant(left, 1) || isConstant(right, 0)) return right;
        if (isConstant(left, 0)) return left;
    }
    if ((op == Op::Add || op == Op::Subtract) && isConstant(right, 0)) return left;
    if ((op == Op::Multiply || op == Op::Divide) && isConstant(right, 1)) return left;
    const bool isTest = isComparison(op) || op == Op::And || op == Op::Or;
    return make({Apply{op, {left, right}}, isTest ? Type::I32 : Type::I64});
}

bool isComparison(Op op) { return op >= Op::Less && op <= Op::NotEqual; }

const std::vector<ExprRef>& childrenOf(const Expr& expr) {
    static const std::vector<ExprRef> none;
    const auto* children = childListOf(expr);
    return children ? *children : none;
}

void forEachPart(const ExprRef& expr, const std::function<void(const ExprRef&)>& visit) {
    visit(expr);
    for (const ExprRef& child : childrenOf(*expr)) forEachPart(child, visit);
}

std::set<std::string> namesIn(const ExprRef& expr) {
    std::set<std::string> names;
    forEachPart(expr, [&](const ExprRef& part) {
        if (const auto* load = part->as<Load>()) names.insert(load->name);
    });
    return names;
}

ExprRef rewrite(const ExprRef& expr, const Rewriter& replace) {
    if (ExprRef replacement = replace(expr)) return replacement;
    return rewriteChildren(expr, replace);
}

ExprRef rewriteChildren(const ExprRef& expr, const Rewriter& replace) {
    Expr copy = *expr;
    if (auto* children = childListOf(copy))
        for (ExprRef& child : *children) child = rewrite(child, replace);
    return make(std::move(copy));
}

bool sameValue(const ExprRef& first, const ExprRef& second) {
    if (first->type != second->type) return false;
    const bool sameHead =
        std::visit(Overloaded{
                       [](const Integer& a, const Integer& b) { return a == b; },
                       [](const Real& a, const Real& b) {
                           return std::bit_cast<long>(a.value) == std::bit_cast<long>(b.value);
                       },
                       [](const Load& a, const Load& b) { return a.name == b.name; },
                       [](const Apply& a, const Apply& b) { return a.op == b.op; },
                       [](const Call& a, const Call& b) { return a.function == b.function; },
                       [](const auto&, const auto&) { return false; },
                   },
                   first->node, second->node);
    return sameHead && std::ranges::equal(childrenOf(*first), childrenOf(*second), sameValue);
}

} // namespace heddle::scalar
