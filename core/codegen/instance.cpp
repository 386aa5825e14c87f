#include "codegen/instance.h"

#include <algorithm>

namespace heddle::codegen {

using scalar::Block;
using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

namespace {

using Subscripts = std::map<const scalar::Expr*, std::vector<ExprRef>>;

/// Parameters and counters are all `long` in generated code, so as values they need their own types back.
ExprRef typedAs(Type type, const ExprRef& value) {
    if (type == Type::I64 && value->as<scalar::Load>()) return value;
    return scalar::make({scalar::Apply{Op::Cast, {value}}, type});
}

/// Whether running the statement on any values at all is harmless.
bool cannotTrap(const loop::Statement& statement) {
    bool safe = statement.body.size() == 1 && statement.body.front().as<scalar::Assign>() &&
                std::ranges::all_of(statement.accesses, &loop::Access::certain);
    forEachExpr(statement.body, [&](const ExprRef& expr) {
        const auto* apply = expr->as<scalar::Apply>();
        // A conditional reference may be out of bounds where it is not evaluated.
        if (apply && (apply->op == Op::Select || apply->op == Op::And || apply->op == Op::Or)) safe = false;
        if (apply && (apply->op == Op::Divide || apply->op == Op::Remainder) && !isFloat(expr->type))
            safe = false;
    });
    return safe;
}

class Instance {
public:
    Instance(const loop::Statement& statement, const Frame& frame)
        : m_statement(statement), m_frame(frame), m_locals(declaredIn(statement.body)) {}

    Block code() {
        const isl::set instance = instancesIn(m_frame.iteration, m_statement);
        const isl::set exists = instance.params();
        if (m_frame.known.is_disjoint(exists)) return {};
        Frame guarded = m_frame;
        guarded.learn(exists);
        findValues(instance, guarded.known);
        if (!m_frame.known.is_subset(exists))
            if (const std::optional<Subscripts> padded = paddedSubscripts(m_frame.known.subtract(exists)))
                return bodyIn(m_frame, *padded);
        return m_frame.onlyIf(exists, [&](const Frame& inside) { return bodyIn(inside, {}); });
    }

private:
    void findValues(const isl::set& instance, const isl::set& known) {
        for (const loop::Parameter& parameter : m_frame.model->parameters)
            if (!isFloat(parameter.type)) m_values[parameter.name] = scalar::variable(parameter.name);
        if (m_statement.counters.empty()) return;
        const isl::pw_multi_aff counters = instance.detect_equalities().lexmin_pw_multi_aff();
        for (std::size_t at = 0; at < m_statement.counters.size(); ++at)
            m_values[m_statement.counters[at]] = loop::toExpr(counters.at(static_cast<int>(at)), known);
    }

    scalar::Rewriter placer(const Frame& frame, const Subscripts& replaced) const {
        return [&](const ExprRef& expr) -> ExprRef {
            const auto* load = expr->as<scalar::Load>();
            if (!load || m_locals.contains(load->name)) return nullptr;
            if (const auto value = m_values.find(load->name); value != m_values.end())
                return typedAs(expr->type, value->second);
            if (!frame.model->arrays.contains(load->name)) return nullptr;
            const auto given = replaced.find(expr.get());
            return frame.element(frame.bufferFor(load->name, expr.get()),
                                 given != replaced.end()
                                     ? given->second
                                     : childrenOf(*rewriteChildren(expr, placer(frame, replaced))));
        };
    }

    Block bodyIn(const Frame& frame, const Subscripts& replaced) const {
        Block body = rewrite(m_statement.body, placer(frame, replaced));
        editEachStmt(body, [&](scalar::Stmt& stmt) {
            auto* loop = std::get_if<scalar::For>(&stmt.node);
            if (loop && !loop->declaresCounter && !m_locals.contains(loop->counter))
                loop->counterPlace = frame.element(frame.bufferFor(loop->counter), {});
        });
        return body;
    }

    /// At the edge of a register tile, a guard costs far more than the work that it skips. It can go if the
    /// `surplus` iterations write only slots of a staged copy that nothing real uses, and read only what
    /// exists. This gives the subscripts to use then: those of unstaged operands are clamped.
    std::optional<Subscripts> paddedSubscripts(const isl::set& surplus) const {
        if (!cannotTrap(m_statement)) return std::nullopt;
        const loop::Access& write = *std::ranges::find(m_statement.accesses, true, &loop::Access::writes);
        const Buffer& result = m_frame.bufferFor(write.array, write.reference.get());
        if (!result.staged || result.staged->tile.read.is_empty()) return std::nullopt;
        const loop::Iteration scope(m_frame.iteration.begin(),
                                    m_frame.iteration.begin() + result.staged->depth);

        Subscripts all;
        for (const loop::Access& access : m_statement.accesses) {
            std::vector<ExprRef> subscripts =
                childrenOf(*rewriteChildren(access.reference, placer(m_frame, all)));
            std::vector<isl::pw_aff> positions;
            for (const ExprRef& subscript : subscripts) {
                const auto position = m_frame.reader().value(subscript);
                if (!position) return std::nullopt;
                positions.push_back(position->value);
            }
            const Buffer& buffer = m_frame.bufferFor(access.array, access.reference.get());
            if (buffer.staged) {
                const loop::Tile& tile = buffer.staged->tile;
                if (!surplus.is_subset(whereInBox(positions, tile.sides))) return std::nullopt;
                if (access.writes &&
                    !surplus.is_disjoint(loop::whereIn(tile.read.unite(tile.written), positions)))
                    return std::nullopt;
            } else if (!clamp(positions, instancesIn(scope, m_statement).apply(access.relation), surplus,
                              subscripts)) {
                return std::nullopt;
            }
            all[access.reference.get()] = std::move(subscripts);
        }
        return all;
    }

    isl::set whereInBox(const std::vector<isl::pw_aff>& positions,
                        const std::vector<loop::Side>& sides) const {
        const isl::ctx context = m_frame.known.ctx();
        isl::set inside = loop::anyParameters(context);
        for (std::size_t at = 0; at < sides.size(); ++at) {
            const isl::pw_aff offset = positions[at].sub(sides[at].first);
            inside = inside.intersect(offset.ge_set(loop::constant(context, 0)))
                         .intersect(offset.lt_set(loop::constant(context, sides[at].size * sides[at].stride)))
                         .intersect(offset.mod(sides[at].stride).eq_set(loop::constant(context, 0)));
        }
        return inside;
    }

    /// Caps the subscripts that would pass the end of `elements`. False if that does not keep them inside.
    bool clamp(std::vector<isl::pw_aff> positions, const isl::set& elements, const isl::set& surplus,
               std::vector<ExprRef>& subscripts) const {
        if (!surplus.is_subset(elements.params())) return false;
        for (std::size_t at = 0; at < positions.size(); ++at) {
            const isl::pw_aff last = loop::highest(elements, static_cast<int>(at));
            if (surplus.is_disjoint(positions[at].gt_set(last))) continue;
            positions[at] = positions[at].min(last);
            subscripts[at] = onIndices(Op::Min, subscripts[at], loop::toExpr(last, m_frame.known));
        }
        return surplus.is_subset(loop::whereIn(elements, positions));
    }

    const loop::Statement& m_statement;
    const Frame& m_frame;
    std::set<std::string> m_locals;
    std::map<std::string, ExprRef> m_values;
};

} // namespace

Block instanceOf(const loop::Statement& statement, const Frame& frame) {
    Block code = Instance(statement, frame).code();
    for (scalar::Stmt& stmt : code) stmt.label = statement.name;
    return code;
}

} // namespace heddle::codegen
