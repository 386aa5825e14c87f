#include "loop/affine.h"

#include <algorithm>

namespace heddle::loop {

using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

namespace {

// Larger factors are those of hashes, on which isl would spend its whole budget.
constexpr long largestFactor = 1L << 26;

/// Where a 64-bit value may have wrapped upwards. Usually nowhere, given `sizeLimit`.
isl::set whereHuge(const isl::pw_aff& value) {
    const isl::ctx context = value.ctx();
    const isl::set huge = value.ge_set(constant(context, 1L << 62));
    isl::set possible = huge;
    for (const std::string& name : parameterNames(value))
        possible = possible.intersect(withinSizeLimit(context, name));
    return possible.is_empty() ? possible : huge;
}

std::optional<isl::pw_aff> arithmetic(Op op, const isl::pw_aff& left, const isl::pw_aff& right) {
    const std::optional<long> factor = constantValue(right);
    const bool positive = factor && *factor > 0;
    const bool shiftable = factor && *factor >= 0 && *factor < 31;
    switch (op) {
    case Op::Add: return left.add(right);
    case Op::Subtract: return left.sub(right);
    case Op::Min: return left.min(right);
    case Op::Max: return left.max(right);
    case Op::Multiply:
        if (factor && constantValue(left)) return left.scale(*factor);
        if (factor && std::abs(*factor) <= largestFactor) return left.scale(*factor);
        if (!factor && constantValue(left)) return arithmetic(op, right, left);
        break;
    case Op::Divide:
        if (positive) return left.tdiv_q(right);
        break;
    case Op::Remainder:
        if (positive) return left.tdiv_r(right);
        break;
    case Op::FloorDivide:
        if (positive) return left.scale_down(*factor).floor();
        break;
    case Op::ShiftLeft:
        if (shiftable) return left.scale(1L << *factor);
        break;
    case Op::ShiftRight:
        if (shiftable) return left.scale_down(1L << *factor).floor();
        break;
    case Op::BitAnd:
        if (positive && *factor < sizeLimit && (*factor & (*factor + 1)) == 0) return left.mod(*factor + 1);
        break;
    default: break;
    }
    return std::nullopt;
}

isl::set comparison(Op op, const isl::pw_aff& left, const isl::pw_aff& right) {
    switch (op) {
    case Op::Less: return left.lt_set(right);
    case Op::LessEqual: return left.le_set(right);
    case Op::Greater: return left.gt_set(right);
    case Op::GreaterEqual: return left.ge_set(right);
    case Op::Equal: return left.eq_set(right);
    default: return left.ne_set(right);
    }
}

bool holdsAllOf(Type wide, Type narrow) {
    if (wide == Type::Bool) return narrow == Type::Bool;
    if (isUnsigned(wide) == isUnsigned(narrow)) return byteSize(wide) >= byteSize(narrow);
    return isUnsigned(narrow) && byteSize(wide) > byteSize(narrow);
}

Op operationOf(isl_ast_expr_op_type type) {
    switch (type) {
    case isl_ast_expr_op_and:
    case isl_ast_expr_op_and_then: return Op::And;
    case isl_ast_expr_op_or:
    case isl_ast_expr_op_or_else: return Op::Or;
    case isl_ast_expr_op_max: return Op::Max;
    case isl_ast_expr_op_min: return Op::Min;
    case isl_ast_expr_op_minus: return Op::Negate;
    case isl_ast_expr_op_add: return Op::Add;
    case isl_ast_expr_op_sub: return Op::Subtract;
    case isl_ast_expr_op_mul: return Op::Multiply;
    case isl_ast_expr_op_div:
    case isl_ast_expr_op_pdiv_q: return Op::Divide;
    case isl_ast_expr_op_fdiv_q: return Op::FloorDivide;
    case isl_ast_expr_op_pdiv_r:
    case isl_ast_expr_op_zdiv_r: return Op::Remainder;
    case isl_ast_expr_op_cond:
    case isl_ast_expr_op_select: return Op::Select;
    case isl_ast_expr_op_eq: return Op::Equal;
    case isl_ast_expr_op_le: return Op::LessEqual;
    case isl_ast_expr_op_lt: return Op::Less;
    case isl_ast_expr_op_ge: return Op::GreaterEqual;
    case isl_ast_expr_op_gt: return Op::Greater;
    default: throw CompilerBug("isl built an expression that is not arithmetic");
    }
}

/// A sum of whole multiples of parameters, largest first, or null if the function is not one. Nearly all
/// subscripts are, and isl's builder takes a hundred times as long over them.
ExprRef asPlainSum(const isl::pw_aff& value) {
    if (isl_pw_aff_n_piece(value.get()) != 1) return nullptr;
    isl::aff sum;
    value.foreach_piece([&](const isl::set&, const isl::multi_aff& piece) { sum = piece.at(0); });
    if (sum.involves_locals() || !isl::manage(isl_aff_get_denominator_val(sum.get())).is_one())
        return nullptr;
    std::vector<std::pair<long, std::string>> terms;
    for (int at = 0; at < isl_aff_dim(sum.get(), isl_dim_param); ++at)
        if (const long factor =
                isl::manage(isl_aff_get_coefficient_val(sum.get(), isl_dim_param, at)).num_si())
            terms.emplace_back(-factor, isl_aff_get_dim_name(sum.get(), isl_dim_param, at));
    std::ranges::sort(terms);

    ExprRef result;
    const auto add = [&](bool negative, const ExprRef& term) {
        if (result)
            result = onIndices(negative ? Op::Subtract : Op::Add, result, term);
        else
            result = negative ? scalar::make({scalar::Apply{Op::Negate, {term}}, Type::I64}) : term;
    };
    for (const auto& [negated, name] : terms)
        add(negated > 0, onIndices(Op::Multiply, scalar::integer(std::abs(negated)), scalar::variable(name)));
    const long offset = sum.constant_val().num_si();
    if (!result) return scalar::integer(offset);
    add(offset < 0, scalar::integer(std::abs(offset)));
    return result;
}

/// isl's builder wants what it prints to have exactly its context's parameters, in the same order.
template <class Value, class Align>
ExprRef printed(const Value& value, const isl::set& known, const Align& align) {
    const isl::set context = known.intersect(isl::set::universe(value.space().params()));
    const Value aligned = isl::manage(align(value.copy(), context.space().release()));
    return toExpr(isl::ast_build::from_context(context).expr_from(aligned));
}

} // namespace

AffineReader::AffineReader(isl::ctx context, std::function<bool(const std::string&)> isSymbol)
    : m_context(context), m_isSymbol(std::move(isSymbol)) {}

std::optional<Reading<isl::pw_aff>> AffineReader::value(const ExprRef& expr) const {
    if (isFloat(expr->type)) return std::nullopt;
    const isl::set nowhere = anyParameters(m_context).complement();
    if (const auto* literal = expr->as<scalar::Integer>()) {
        const bool tooLarge =
            literal->value > sizeLimit || literal->value < (isUnsigned(expr->type) ? 0 : -sizeLimit);
        if (tooLarge) return std::nullopt;
        return {{constant(m_context, literal->value), nowhere}};
    }
    if (const auto* load = expr->as<scalar::Load>()) {
        if (!load->index.empty() || !m_isSymbol(load->name)) return std::nullopt;
        return {{symbol(m_context, load->name), nowhere}};
    }
    const auto* apply = expr->as<scalar::Apply>();
    if (!apply) return std::nullopt;
    if (apply->op == Op::Select) return choice(apply->operands);
    std::optional<Reading<isl::pw_aff>> result = operation(expr);
    if (result && m_followsSignChanges && apply->op == Op::Cast && expr->type == Type::U32 &&
        apply->operands[0]->type == Type::I32) {
        const isl::set negative = result->value.lt_set(constant(m_context, 0));
        result->value = result->value.add(negative.indicator_function().scale(1L << 32));
        return result;
    }
    // Signed arithmetic that overflows is undefined, so it may be assumed not to.
    const bool mayWrap =
        apply->op == Op::Cast ? !holdsAllOf(expr->type, apply->operands[0]->type) : isUnsigned(expr->type);
    if (result && mayWrap) result->wraps = result->wraps.unite(outsideRange(result->value, expr->type));
    return result;
}

std::optional<Reading<isl::pw_aff>> AffineReader::operation(const ExprRef& expr) const {
    const auto& [op, operands] = std::get<scalar::Apply>(expr->node);
    if (isComparison(op) || op == Op::And || op == Op::Or || op == Op::Not) {
        const std::optional<Reading<isl::set>> holds = condition(expr);
        if (!holds) return std::nullopt;
        return {{holds->value.indicator_function(), holds->wraps}};
    }
    std::optional<Reading<isl::pw_aff>> left = value(operands[0]);
    if (!left || op == Op::Complement) return std::nullopt;
    if (op == Op::Cast) return left;
    if (op == Op::Negate) return {{left->value.neg(), left->wraps}};
    const std::optional<Reading<isl::pw_aff>> right = value(operands[1]);
    if (!right) return std::nullopt;
    const std::optional<isl::pw_aff> result = arithmetic(op, left->value, right->value);
    if (!result) return std::nullopt;
    return {{result->coalesce(), left->wraps.unite(right->wraps)}};
}

std::optional<Reading<isl::pw_aff>> AffineReader::choice(const std::vector<ExprRef>& operands) const {
    const auto test = condition(operands[0]);
    const auto yes = value(operands[1]);
    const auto no = value(operands[2]);
    if (!test || !yes || !no) return std::nullopt;
    return {{yes->value.intersect_domain(test->value).union_add(no->value.subtract_domain(test->value)),
             test->wraps.unite(yes->wraps.intersect(test->value)).unite(no->wraps.subtract(test->value))}};
}

std::optional<Reading<isl::set>> AffineReader::condition(const ExprRef& expr) const {
    const auto* apply = expr->as<scalar::Apply>();
    if (apply && isComparison(apply->op)) {
        const auto left = value(apply->operands[0]);
        const auto right = value(apply->operands[1]);
        if (!left || !right) return std::nullopt;
        return {
            {comparison(apply->op, left->value, right->value).coalesce(), left->wraps.unite(right->wraps)}};
    }
    if (apply && (apply->op == Op::And || apply->op == Op::Or || apply->op == Op::Not)) {
        const auto left = condition(apply->operands[0]);
        if (!left) return std::nullopt;
        if (apply->op == Op::Not) return {{left->value.complement(), left->wraps}};
        const auto right = condition(apply->operands[1]);
        if (!right) return std::nullopt;
        if (apply->op == Op::And)
            return {{left->value.intersect(right->value).coalesce(),
                     left->wraps.unite(right->wraps.intersect(left->value))}};
        return {{left->value.unite(right->value).coalesce(),
                 left->wraps.unite(right->wraps.subtract(left->value))}};
    }
    const auto number = value(expr);
    if (!number) return std::nullopt;
    return {{number->value.ne_set(constant(m_context, 0)), number->wraps}};
}

std::optional<isl::set> AffineReader::exactCondition(const ExprRef& expr, const isl::set& domain) const {
    const std::optional<Reading<isl::set>> holds = condition(expr);
    if (holds && holds->wraps.is_disjoint(domain))
        return m_followsSignChanges ? holds->value.intersect(domain).coalesce().gist(domain) : holds->value;
    if (!holds || m_followsSignChanges) return std::nullopt;
    // `(unsigned)i < n` wraps on purpose. Following that doubles the cases, so it is only the second try.
    AffineReader closer = *this;
    closer.m_followsSignChanges = true;
    return closer.exactCondition(expr, domain);
}

isl::set withinSizeLimit(isl::ctx context, const std::string& name) {
    const isl::pw_aff size = symbol(context, name);
    return size.le_set(constant(context, sizeLimit)).intersect(size.ge_set(constant(context, -sizeLimit)));
}

isl::set outsideRange(const isl::pw_aff& value, Type type) {
    const auto below = [&](long bound) { return value.lt_set(constant(value.ctx(), bound)); };
    if (type == Type::I64) return anyParameters(value.ctx()).complement();
    if (type == Type::U64) return below(0).unite(whereHuge(value));
    const long count = type == Type::Bool ? 2 : 1L << (8 * byteSize(type));
    const long least = isUnsigned(type) ? 0 : -count / 2;
    return below(least).unite(below(least + count).complement());
}

ExprRef toExpr(const isl::pw_aff& value, const isl::set& known) {
    if (ExprRef sum = asPlainSum(value)) return sum;
    const isl::pw_aff reached = value.intersect_params(known);
    if (reached.domain().is_empty()) return scalar::integer(0);
    const isl::pw_aff simple = reached.coalesce().gist(known);
    if (ExprRef sum = asPlainSum(simple)) return sum;
    return printed(simple, known, isl_pw_aff_align_params);
}

ExprRef toCondition(const isl::set& condition, const isl::set& known) {
    return printed(condition.coalesce().gist(known), known, isl_set_align_params);
}

ExprRef toExpr(const isl::ast_expr& expr) {
    if (expr.isa<isl::ast_expr_id>()) return scalar::variable(expr.as<isl::ast_expr_id>().id().name());
    if (expr.isa<isl::ast_expr_int>()) return scalar::integer(expr.as<isl::ast_expr_int>().val().num_si());
    const auto applied = expr.as<isl::ast_expr_op>();
    const Op op = operationOf(isl_ast_expr_op_get_type(expr.get()));
    std::vector<ExprRef> operands;
    operands.reserve(applied.n_arg());
    for (int at = 0; at < static_cast<int>(applied.n_arg()); ++at)
        operands.push_back(toExpr(applied.arg(at)));
    if (op == Op::Negate || op == Op::Select) return scalar::make({scalar::Apply{op, operands}, Type::I64});
    ExprRef result = operands.front();
    for (std::size_t at = 1; at < operands.size(); ++at) result = scalar::onIndices(op, result, operands[at]);
    return result;
}

} // namespace heddle::loop
