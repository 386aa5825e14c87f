#include "codegen/frame.h"

#include "base/names.h"
#include "loop/accesses.h"

#include <algorithm>

namespace heddle::codegen {

using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

bool isSimple(const isl::set& set) {
    constexpr int mostCases = 4;
    constexpr int mostDivisions = 4;
    int divisions = 0;
    set.foreach_basic_set(
        [&](const isl::basic_set& one) { divisions += isl_basic_set_dim(one.get(), isl_dim_div); });
    return isl_set_n_basic_set(set.get()) <= mostCases && divisions <= mostDivisions;
}

isl::set simplified(const isl::set& set) {
    if (isSimple(set)) return set;
    const isl::set plain = isl::manage(isl_set_remove_divs(set.copy())).coalesce();
    if (isSimple(plain)) return plain;
    const isl::set hull = plain.unshifted_simple_hull();
    return loop::isBounded(hull) ? hull : plain;
}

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
    // Knowing less is safe: statements test what is not known.
    known = simplified(known.intersect(fact).coalesce());
}

loop::AffineReader Frame::reader() const {
    loop::Names counters = symbols;
    for (const loop::BoundLoop& bound : iteration) counters.push_back(bound.counter);
    return readerFor(*model, counters);
}

const Buffer& Frame::bufferFor(const std::string& array, const scalar::Expr* reference) const {
    const auto buffer = std::find_if(buffers.rbegin(), buffers.rend(), [&](const Buffer& candidate) {
        return candidate.array == array &&
               (!candidate.staged ||
                std::ranges::any_of(candidate.staged->tile.references, [&](const loop::Access* access) {
                    return access->reference.get() == reference;
                }));
    });
    invariant(buffer != buffers.rend(), "every array to have storage");
    return *buffer;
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

} // namespace heddle::codegen
