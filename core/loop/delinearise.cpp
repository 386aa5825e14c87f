#include "loop/delinearise.h"

#include "loop/accesses.h"
#include "loop/tree.h"

#include <algorithm>
#include <numeric>
#include <ranges>

namespace heddle::loop {

using scalar::ExprRef;
using scalar::Op;

namespace {

/// Sizes, by their number in the array's list, in ascending order.
using Product = std::vector<std::size_t>;

/// `scale * value * stride`, where `value` is affine.
struct Term {
    long scale = 1;
    isl::pw_aff value;
    Product stride;
};
using Sum = std::vector<Term>;

struct Reference {
    const Statement* statement = nullptr;
    const scalar::Expr* load = nullptr;
    Sum subscript;
};

bool variesIn(const Statement& statement, const isl::pw_aff& value) {
    return std::ranges::any_of(parameterNames(value),
                               [&](const std::string& name) { return contains(statement.counters, name); });
}

class ArrayShaper {
public:
    explicit ArrayShaper(const Model& model) : m_model(model), m_context(model.context) {}

    /// False if the array needs no other shape, or has none.
    bool findShape(const std::string& array) {
        bool readable = true;
        for (const Statement& statement : m_model.statements)
            forEachExpr(statement.body, [&](const ExprRef& expr) {
                const auto* load = expr->as<scalar::Load>();
                if (!load || load->name != array) return;
                const std::optional<Sum> subscript = expand(statement, load->index.front());
                readable = readable && subscript;
                if (subscript) m_references.push_back({&statement, expr.get(), *subscript});
            });
        return readable && !m_sizes.empty() && chainStrides() && findExtents();
    }

    std::vector<ExprRef> extents() const {
        std::vector<ExprRef> outermostFirst{nullptr};
        for (const isl::pw_aff& extent : std::views::reverse(m_extents))
            outermostFirst.push_back(toExpr(extent, anyParameters(m_context)));
        return outermostFirst;
    }

    /// The new subscripts of each reference.
    std::map<const scalar::Expr*, std::vector<ExprRef>> subscripts() const {
        std::map<const scalar::Expr*, std::vector<ExprRef>> all;
        for (const Reference& reference : m_references) {
            std::vector<isl::pw_aff> values(m_strides.size(), constant(m_context, 0));
            for (const Term& term : reference.subscript) {
                const std::size_t level = term.stride.size();
                values[level] = values[level].add(term.value.scale(term.scale / m_scales[level]));
            }
            for (std::size_t level = 0; level < m_extents.size(); ++level) {
                const long carry = carryFor(*reference.statement, values[level], m_extents[level]);
                values[level] = values[level].sub(m_extents[level].scale(carry));
                values[level + 1] = values[level + 1].add_constant(carry);
            }
            for (const isl::pw_aff& value : std::views::reverse(values))
                all[reference.load].push_back(toExpr(value, anyParameters(m_context)));
        }
        return all;
    }

private:
    std::optional<Sum> expand(const Statement& statement, const ExprRef& expr) {
        const auto affine = readerFor(m_model, statement.counters).value(expr);
        const isl::set instances =
            statement.domain.bind(tupleOf(m_context, statement.name, statement.counters));
        if (affine && affine->wraps.is_disjoint(instances.intersect(m_model.representable())))
            return Sum{{1, affine->value, {}}};
        // Arithmetic that wraps at 32 bits or fewer is no polynomial.
        const auto* apply = expr->as<scalar::Apply>();
        if (!apply || isFloat(expr->type) || (byteSize(expr->type) < 8 && expr->type != scalar::Type::I32))
            return std::nullopt;
        std::optional<Sum> left = expand(statement, apply->operands.front());
        if (apply->op == Op::Cast) return byteSize(expr->type) == 8 ? left : std::nullopt;
        if (!left || (apply->op != Op::Add && apply->op != Op::Subtract && apply->op != Op::Multiply))
            return std::nullopt;
        std::optional<Sum> right = expand(statement, apply->operands.back());
        if (!right) return std::nullopt;
        if (apply->op == Op::Multiply) {
            if (isSize(statement, *right)) return times(*left, right->front());
            return isSize(statement, *left) ? std::optional(times(*right, left->front())) : std::nullopt;
        }
        for (Term& term : *right) term.scale *= apply->op == Op::Subtract ? -1 : 1;
        left->insert(left->end(), right->begin(), right->end());
        return left;
    }

    static bool isSize(const Statement& statement, const Sum& sum) {
        return sum.size() == 1 && !variesIn(statement, sum.front().value);
    }

    Sum times(Sum sum, const Term& size) {
        const std::optional<long> number = constantValue(size.value);
        for (Term& term : sum) {
            term.scale *= size.scale * number.value_or(1);
            term.stride.insert(term.stride.end(), size.stride.begin(), size.stride.end());
            if (!number) term.stride.push_back(numberOf(size.value));
            std::ranges::sort(term.stride);
        }
        return sum;
    }

    std::size_t numberOf(const isl::pw_aff& size) {
        for (std::size_t number = 0; number < m_sizes.size(); ++number)
            if (constantValue(m_sizes[number].sub(size)) == 0) return number;
        m_sizes.push_back(size);
        return m_sizes.size() - 1;
    }

    /// The strides of the counters have to be 1, a, a * b, and so on. Constant terms then have to fit in.
    bool chainStrides() {
        std::vector<Term*> terms;
        std::vector<Term*> constants;
        for (Reference& reference : m_references)
            for (Term& term : reference.subscript)
                (variesIn(*reference.statement, term.value) ? terms : constants).push_back(&term);
        std::ranges::stable_sort(terms, {}, [](const Term* term) { return term->stride.size(); });
        return std::ranges::all_of(terms, [&](const Term* term) { return extendChain(term->stride); }) &&
               std::ranges::all_of(constants, [&](Term* term) { return fitConstant(*term); });
    }

    bool extendChain(const Product& stride) {
        while (m_strides.size() <= stride.size()) {
            Product missing;
            std::ranges::set_difference(stride, m_strides.back(), std::back_inserter(missing));
            Product next = m_strides.back();
            next.insert(std::ranges::upper_bound(next, missing.front()), missing.front());
            m_strides.push_back(next);
            m_extents.push_back(m_sizes[missing.front()]);
        }
        return m_strides[stride.size()] == stride;
    }

    /// In `m * n`, either could be the stride.
    bool fitConstant(Term& term) {
        const auto isInChain = [&](const Product& stride) {
            return stride.size() < m_strides.size() && m_strides[stride.size()] == stride;
        };
        if (isInChain(term.stride)) return true;
        for (std::size_t at = 0; at < term.stride.size(); ++at) {
            Product swapped = term.stride;
            swapped[at] = numberOf(term.value);
            std::ranges::sort(swapped);
            if (!isInChain(swapped)) continue;
            term = {term.scale, m_sizes[term.stride[at]], swapped};
            return true;
        }
        return extendChain(term.stride);
    }

    /// Moves constant factors into the extents, so that `(i * n + j) * 3` has rows of `3 * n`.
    bool findExtents() {
        m_scales.assign(m_strides.size(), 0);
        m_scales.front() = 1;
        for (const Reference& reference : m_references)
            for (const Term& term : reference.subscript)
                for (std::size_t level = 1; level <= term.stride.size(); ++level)
                    m_scales[level] = std::gcd(m_scales[level], term.scale);
        if (std::ranges::count(m_scales, 0) != 0) return false;
        for (std::size_t level = 0; level < m_extents.size(); ++level)
            m_extents[level] = m_extents[level].scale(m_scales[level + 1] / m_scales[level]);
        return true;
    }

    /// How many whole rows a subscript holds, as the `j + n` of `a[i * n + j + n]` holds one.
    long carryFor(const Statement& statement, const isl::pw_aff& subscript, const isl::pw_aff& extent) const {
        constexpr long ample = 16;
        isl::set instances = statement.domain.bind(tupleOf(m_context, statement.name, statement.counters));
        for (const Parameter& parameter : m_model.parameters)
            if (!isFloat(parameter.type))
                instances =
                    instances.intersect(symbol(m_context, parameter.name).ge_set(constant(m_context, ample)));
        const isl::set running = withoutParameters(instances, statement.counters);
        for (const long carry : {0, 1, -1, 2, -2, 3, -3, 4, -4}) {
            const isl::pw_aff rest = subscript.sub(extent.scale(carry));
            const isl::set outside = rest.lt_set(constant(m_context, 0)).unite(rest.ge_set(extent));
            if (!running.is_subset(withoutParameters(instances.intersect(outside), statement.counters)))
                return carry;
        }
        return 0;
    }

    const Model& m_model;
    isl::ctx m_context;
    std::vector<Reference> m_references;
    std::vector<isl::pw_aff> m_sizes;
    // These three go from the innermost dimension outwards.
    std::vector<Product> m_strides{{}};
    std::vector<long> m_scales;
    std::vector<isl::pw_aff> m_extents;
};

} // namespace

void delinearise(Model& model) {
    for (auto& [name, array] : model.arrays) {
        if (array.extents.size() != 1 || array.temporary) continue;
        ArrayShaper shaper(model);
        if (!shaper.findShape(name)) continue;
        array.extents = shaper.extents();
        const auto subscripts = shaper.subscripts();
        const scalar::Rewriter reshape = [&](const ExprRef& expr) -> ExprRef {
            const auto found = subscripts.find(expr.get());
            if (found == subscripts.end()) return nullptr;
            return scalar::make({scalar::Load{array.name, found->second}, expr->type, expr->origin});
        };
        // The old bodies have to outlive the map, whose keys are their addresses.
        const std::vector<Statement> before = model.statements;
        for (Statement& statement : model.statements) statement.body = rewrite(statement.body, reshape);
    }
}

} // namespace heddle::loop
