#include "loop/accesses.h"

#include "loop/tree.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::loop {

using scalar::ExprRef;
using scalar::Op;

namespace {

/// The instances at which a piece of a statement may run.
struct Reach {
    isl::set instances; ///< With the counters as parameters.
    bool certain = true;
};

class AccessFinder {
public:
    AccessFinder(const Model& model, const Statement& statement)
        : m_model(model),
          m_context(statement.domain.ctx()),
          m_reader(readerFor(model, statement.counters)),
          m_counters(tupleOf(m_context, statement.name, statement.counters)),
          m_locals(scalar::declaredIn(statement.body)),
          m_stray(anyParameters(m_context).complement()) {
        m_locals.insert(statement.counters.begin(), statement.counters.end());
        visit(statement.body, {statement.domain.bind(m_counters)});
    }

    const std::vector<Access>& accesses() const { return m_accesses; }
    isl::set stray() const { return m_stray.unbind_params(m_counters).params(); }

private:
    Reach narrowed(const Reach& reach, const ExprRef& condition, bool outcome) const {
        if (const auto holds =
                m_reader.exactCondition(condition, reach.instances.intersect(m_model.representable())))
            return {outcome ? reach.instances.intersect(*holds) : reach.instances.subtract(*holds),
                    reach.certain};
        // In `i > 0 && a[i] > 0`, the part that is affine still narrows.
        const auto* apply = condition->as<scalar::Apply>();
        if (apply && apply->op == (outcome ? Op::And : Op::Or))
            return narrowed(narrowed(reach, apply->operands[0], outcome), apply->operands[1], outcome);
        return {reach.instances, false};
    }

    void visit(const scalar::Block& block, const Reach& reach) {
        for (const scalar::Stmt& stmt : block) {
            if (const auto* assign = stmt.as<scalar::Assign>()) {
                visit(assign->value, reach);
                visit(assign->target, reach, true);
            } else if (const auto* branch = stmt.as<scalar::If>()) {
                visit(branch->condition, reach);
                visit(branch->then, narrowed(reach, branch->condition, true));
                visit(branch->otherwise, narrowed(reach, branch->condition, false));
            } else {
                const auto* loop = stmt.as<scalar::For>();
                const Reach inside{reach.instances, reach.certain && !loop && !stmt.as<scalar::While>()};
                if (loop)
                    visit(scalar::make({scalar::Load{loop->counter, {}}, loop->type, stmt.origin}), inside,
                          true);
                for (const ExprRef& expr : expressionsOf(stmt)) visit(expr, inside);
                for (const scalar::Block* inner : blocksOf(stmt)) visit(*inner, inside);
            }
        }
    }

    void visit(const ExprRef& expr, const Reach& reach, bool writes = false) {
        const auto* apply = expr->as<scalar::Apply>();
        if (apply && (apply->op == Op::Select || apply->op == Op::And || apply->op == Op::Or)) {
            const ExprRef& test = apply->operands[0];
            visit(test, reach);
            visit(apply->operands[1], narrowed(reach, test, apply->op != Op::Or));
            if (apply->op == Op::Select) visit(apply->operands[2], narrowed(reach, test, false));
            return;
        }
        for (const ExprRef& child : childrenOf(*expr)) visit(child, reach);
        const auto* load = expr->as<scalar::Load>();
        if (!load || m_locals.contains(load->name)) return;
        if (const auto array = m_model.arrays.find(load->name); array != m_model.arrays.end())
            record(expr, array->second, reach, writes);
    }

    void record(const ExprRef& reference, const Array& array, const Reach& reach, bool writes) {
        Names dimensions;
        isl::set touched = reach.instances;
        bool certain = reach.certain;
        for (const ExprRef& subscript : childrenOf(*reference)) {
            const std::size_t at = dimensions.size();
            dimensions.push_back(fmt::format("#{}", at));
            const isl::pw_aff position = symbol(m_context, dimensions.back());
            const std::optional<isl::set> inside = withinExtent(array.extents[at], position);
            const auto affine = m_reader.value(subscript);
            if (affine) {
                touched = touched.intersect(position.eq_set(affine->value));
                m_stray = m_stray.unite(affine->wraps.intersect(reach.instances));
            } else if (!inside) {
                throw Error(
                    Problem::Unsupported,
                    fmt::format("this subscript of '{0}' is not affine in the loop counters, so the size of "
                                "'{0}' has to be declared, as in '{1} {0}[n]' with a plain variable for n",
                                array.name, spelling(array.type)),
                    reference->origin);
            }
            certain = certain && affine;
            if (!inside) continue;
            // A parameter's declared length binds nobody, so it counts only where nothing else says what
            // exists.
            if (!affine)
                touched = touched.intersect(*inside);
            else if (at > 0 || !reach.certain)
                m_stray = m_stray.unite(withoutParameters(touched.subtract(*inside), dimensions));
        }
        const isl::map relation = touched.unbind_params(tupleOf(m_context, array.name, dimensions))
                                      .unbind_params_insert_domain(m_counters);
        m_accesses.push_back({array.name, reference, relation.coalesce(), writes, certain});
    }

    std::optional<isl::set> withinExtent(const ExprRef& extent, const isl::pw_aff& position) const {
        const auto size = extent ? m_reader.value(extent) : std::nullopt;
        if (!size) return std::nullopt;
        return position.ge_set(constant(m_context, 0)).intersect(position.lt_set(size->value));
    }

    const Model& m_model;
    isl::ctx m_context;
    AffineReader m_reader;
    isl::multi_id m_counters;
    std::set<std::string> m_locals;
    isl::set m_stray;
    std::vector<Access> m_accesses;
};

} // namespace

AffineReader readerFor(const Model& model, std::vector<std::string> counters) {
    for (const Parameter& parameter : model.parameters) counters.push_back(parameter.name);
    return {model.context,
            [symbols = std::move(counters)](const std::string& name) { return contains(symbols, name); }};
}

std::vector<Access> accessesOf(const Model& model, const Statement& statement) {
    return AccessFinder(model, statement).accesses();
}

isl::set strayParameters(const Model& model, const Statement& statement) {
    return AccessFinder(model, statement).stray();
}

} // namespace heddle::loop
