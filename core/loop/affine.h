#pragma once

#include "loop/isl.h"
#include "scalar/expr.h"

/// Between scalar expressions and isl. Every variable, loop counters too, is an isl parameter here.
namespace heddle::loop {

/// A quasi-affine reading of an expression.
template <class Value>
struct Reading {
    Value value;
    /// Where C computes something else, because unsigned arithmetic or a narrowing conversion wraps.
    isl::set wraps;
};

class AffineReader {
public:
    /// `isSymbol` picks the integer variables that do not change while the expression is in use.
    AffineReader(isl::ctx context, std::function<bool(const std::string&)> isSymbol);

    std::optional<Reading<isl::pw_aff>> value(const scalar::ExprRef& expr) const;

    /// Where the expression is not zero.
    std::optional<Reading<isl::set>> condition(const scalar::ExprRef& expr) const;

    /// The same, but only if nothing wraps within `domain`.
    std::optional<isl::set> exactCondition(const scalar::ExprRef& expr, const isl::set& domain) const;

private:
    std::optional<Reading<isl::pw_aff>> operation(const scalar::ExprRef& expr) const;
    std::optional<Reading<isl::pw_aff>> choice(const std::vector<scalar::ExprRef>& operands) const;

    isl::ctx m_context;
    std::function<bool(const std::string&)> m_isSymbol;
    bool m_followsSignChanges = false;
};

/// Where `value` cannot be held in an integer type.
isl::set outsideRange(const isl::pw_aff& value, scalar::Type type);

/// Generated code checks that 64-bit sizes are no larger, so that its bounds cannot overflow.
inline constexpr long sizeLimit = 1L << 48;
isl::set withinSizeLimit(isl::ctx context, const std::string& name);

/// These hold for the parameter values in `known`.
scalar::ExprRef toExpr(const isl::pw_aff& value, const isl::set& known);
scalar::ExprRef toCondition(const isl::set& condition, const isl::set& known);

scalar::ExprRef toExpr(const isl::ast_expr& expr);

} // namespace heddle::loop
