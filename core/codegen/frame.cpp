#include "codegen/frame.h"

#include "base/names.h"
#include "loop/accesses.h"

#include <algorithm>

namespace heddle::codegen {

using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

namespace {

/// Parameters and counters are all `long` in generated code, so as values they need their own types back.
ExprRef typedAs(Type type, const ExprRef& value) {
    if (type == Type::I64 && value->as<scalar::Load>()) return value;
    return scalar::make({scalar::Apply{Op::Cast, {value}}, type});
}

scalar::Block bodyAt(const loop::Statement& statement, const isl::set& instance, const Frame& frame) {
    std::map<std::string, ExprRef> values;
    for (const loop::Parameter& parameter : frame.model->parameters)
        if (!isFloat(parameter.type)) values[parameter.name] = scalar::variable(parameter.name);
    if (!statement.counters.empty()) {
        const isl::pw_multi_aff counters = instance.detect_equalities().lexmin_pw_multi_aff();
        for (std::size_t at = 0; at < statement.counters.size(); ++at)
            values[statement.counters[at]] = loop::toExpr(counters.at(static_cast<int>(at)), frame.known);
    }
    const std::set<std::string> locals = declaredIn(statement.body);
    const scalar::Rewriter place = [&](const ExprRef& expr) -> ExprRef {
        const auto* load = expr->as<scalar::Load>();
        if (!load || locals.contains(load->name)) return nullptr;
        if (const auto value = values.find(load->name); value != values.end())
            return typedAs(expr->type, value->second);
        if (!frame.model->arrays.contains(load->name)) return nullptr;
        return frame.element(load->name, expr.get(), childrenOf(*rewriteChildren(expr, place)));
    };
    scalar::Block body = rewrite(statement.body, place);
    editEachStmt(body, [&](scalar::Stmt& stmt) {
        stmt.label = statement.name;
        auto* loop = std::get_if<scalar::For>(&stmt.node);
        if (loop && !loop->declaresCounter && !locals.contains(loop->counter))
            loop->counterPlace = frame.element(loop->counter, nullptr, {});
    });
    return body;
}

} // namespace

std::vector<Axis> packedAxes(const std::vector<loop::Side>& sides) {
    std::vector<Axis> axes;
    long pitch = volumeOf(sides);
    for (const loop::Side& side : sides) {
        pitch /= side.size;
        axes.push_back({side.first, side.stride, side.size > 1 ? scalar::integer(pitch) : nullptr});
    }
    return axes;
}

std::string Frame::declare(const std::string& wanted) {
    return *names.insert(freshName(wanted, [&](const std::string& name) { return names.contains(name); }))
                .first;
}

void Frame::learn(const isl::set& fact) {
    const isl::set all = known.intersect(fact).coalesce();
    // Knowing less is safe, and a union of many cases slows everything below.
    constexpr int mostCases = 4;
    known = isl_set_n_basic_set(all.get()) <= mostCases ? all : known.intersect(all.unshifted_simple_hull());
}

loop::AffineReader Frame::reader() const {
    loop::Names counters = symbols;
    for (const loop::BoundLoop& bound : iteration) counters.push_back(bound.counter);
    return readerFor(*model, counters);
}

ExprRef Frame::element(const std::string& array, const scalar::Expr* reference,
                       const std::vector<ExprRef>& subscripts) const {
    const auto buffer = std::find_if(buffers.rbegin(), buffers.rend(), [&](const Buffer& candidate) {
        return candidate.array == array &&
               (candidate.references.empty() || std::ranges::count(candidate.references, reference) != 0);
    });
    invariant(buffer != buffers.rend(), "every array to have storage");
    return element(*buffer, subscripts);
}

ExprRef Frame::element(const Buffer& buffer, const std::vector<ExprRef>& subscripts) const {
    const Type type = model->arrays.at(buffer.array).type;
    if (buffer.plainVariable) return scalar::variable(buffer.name, type);
    const loop::AffineReader affine = reader();
    ExprRef offset = scalar::integer(0);
    for (std::size_t place = 0; place < subscripts.size(); ++place) {
        const std::size_t at = buffer.order.empty() ? place : buffer.order[place];
        const Axis& axis = buffer.axes.at(place);
        if (!axis.pitch) continue;
        ExprRef position;
        if (const auto subscript = affine.value(subscripts[at]))
            position = loop::toExpr(subscript->value.sub(axis.first).scale_down(axis.stride).floor(), known);
        else
            position = onIndices(
                Op::Divide,
                onIndices(Op::Subtract, cast(Type::I64, subscripts[at]), loop::toExpr(axis.first, known)),
                scalar::integer(axis.stride));
        offset = onIndices(Op::Add, offset, onIndices(Op::Multiply, position, axis.pitch));
    }
    return scalar::element(buffer.name, {offset}, type);
}

scalar::Block Frame::onlyIf(const isl::set& condition,
                            const std::function<scalar::Block(Frame)>& body) const {
    if (known.is_subset(condition)) return body(*this);
    if (known.is_disjoint(condition)) return {};
    Frame inside = *this;
    inside.learn(condition);
    return {{scalar::If{loop::toCondition(condition, known), body(inside), {}}}};
}

Frame entryFrame(const loop::Model& model) {
    Frame frame{&model, {}, loop::anyParameters(model.context)};
    for (const loop::Parameter& parameter : model.parameters) frame.names.insert(parameter.name);
    for (const loop::Statement& statement : model.statements) frame.names.merge(declaredIn(statement.body));
    for (const auto& [name, array] : model.arrays) {
        frame.names.insert(name);
        if (array.temporary) continue;
        Buffer buffer{name, name, std::vector<Axis>(array.extents.size())};
        ExprRef pitch = scalar::integer(1);
        for (std::size_t at = array.extents.size(); at-- > 0;) {
            buffer.axes[at] = {loop::constant(model.context, 0), 1, pitch};
            if (at == 0) break;
            const auto extent = array.extents[at] ? frame.reader().value(array.extents[at]) : std::nullopt;
            if (!extent) throw CompilerBug("an inner extent of " + name + " is not affine");
            pitch = onIndices(Op::Multiply, loop::toExpr(extent->value, frame.known), pitch);
        }
        frame.buffers.push_back(std::move(buffer));
    }
    return frame;
}

scalar::Block instanceOf(const loop::Statement& statement, const Frame& frame) {
    const isl::set instance = instancesIn(frame.iteration, statement);
    scalar::Block code = frame.onlyIf(
        instance.params(), [&](const Frame& inside) { return bodyAt(statement, instance, inside); });
    for (scalar::Stmt& stmt : code) stmt.label = statement.name;
    return code;
}

} // namespace heddle::codegen
