#include "codegen/temporaries.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::codegen {

using loop::Loop;
using loop::LoopKind;
using scalar::ExprRef;
using scalar::Op;

void Bracket::nest(Bracket inner) {
    append(before, std::move(inner.before));
    append(inner.after, std::move(after));
    after = std::move(inner.after);
}

scalar::Block Bracket::around(scalar::Block middle) const {
    scalar::Block all = before;
    append(all, std::move(middle));
    append(all, after);
    return all;
}

Bracket allocation(Target target, const std::string& name, scalar::Type type, const ExprRef& first,
                   const ExprRef& end) {
    const auto inBytes = [&](const ExprRef& count) {
        return onIndices(Op::Multiply, scalar::integer(byteSize(type)), count);
    };
    const bool device = target == Target::Cuda;
    const ExprRef memory =
        scalar::call(device ? "heddle_allocate" : "allocate_range", {inBytes(first), inBytes(end)});
    std::vector<ExprRef> released{scalar::variable(name), inBytes(first)};
    if (device) released.push_back(inBytes(end));
    return {{{scalar::Declare{name, type, {}, memory, scalar::Storage::Pointer}}},
            {perform(device ? "heddle_release" : "release_range", released)}};
}

Temporaries::Temporaries(const loop::Region& region, Target target) : m_region(region), m_target(target) {
    for (const auto& [name, array] : region.model->arrays)
        if (array.temporary && !region.model->usersOf(name).empty()) m_homes[name] = homeOf(array);
}

std::optional<Loop> Temporaries::homeOf(const loop::Array& array) const {
    const loop::Names users = m_region.model->usersOf(array.name);
    std::vector<Loop> common = loop::loopsAroundAll(m_region.schedule, users);
    for (; !common.empty(); common.pop_back()) {
        isl::union_map usedIn = isl::union_map::empty(m_region.schedule.ctx());
        for (const std::string& user : users) {
            const loop::Statement& statement = m_region.model->statement(user);
            for (const loop::Access& access : statement.accesses)
                if (access.array == array.name)
                    usedIn =
                        usedIn.unite(access.relation.reverse().apply_range(iterationOf(statement, common)));
        }
        if (usedIn.coalesce().is_single_valued() && canHold(common.back(), array)) return common.back();
    }
    return std::nullopt;
}

bool Temporaries::canHold(const Loop& loop, const loop::Array& array) const {
    // A staged copy is made from the storage, and a shared one by other threads.
    for (const Loop& other : loop::loopsUnder(loop::topOf(m_region.schedule)))
        for (const loop::Staging& staging : other.info().stagings)
            if (staging.array == array.name &&
                (staging.shared || std::ranges::count(loop::loopsAbove(loop.node()), other) != 0))
                return false;
    const std::vector<Loop> inside = loop::loopsUnder(loop.body());
    if (hasKind(inside, LoopKind::Block) || hasKind(inside, LoopKind::Thread)) return false;
    const bool canAllocate = m_target == Target::Cpu && !inside.empty() &&
                             !hasKind(loop::loopsAbove(loop.body()), LoopKind::Vector);
    return canAllocate || smallBox(elementsIn(anyIterationOf(loop), array), array);
}

isl::set Temporaries::elementsIn(const loop::Iteration& iteration, const loop::Array& array) const {
    isl::set elements = isl::set::empty(spaceOf(m_region.schedule.ctx(), array));
    for (const std::string& user : m_region.model->usersOf(array.name)) {
        const loop::Statement& statement = m_region.model->statement(user);
        for (const loop::Access& access : statement.accesses)
            if (access.array == array.name)
                elements =
                    elements.unite(instancesIn(iteration, statement).apply(access.relation)).coalesce();
    }
    return elements;
}

std::optional<std::vector<loop::Side>> Temporaries::smallBox(const isl::set& elements,
                                                             const loop::Array& array) const {
    const long largest = m_target == Target::Cpu ? 16 << 10 : 1 << 10;
    std::optional<std::vector<loop::Side>> sides = loop::fixedBox(elements);
    if (!sides || loop::volumeOf(*sides) * byteSize(array.type) > largest) return std::nullopt;
    return sides;
}

Bracket Temporaries::onHeap(const isl::set& elements, const loop::Array& array, Frame& frame) const {
    Bracket code;
    Buffer buffer{array.name, array.name,
                  std::vector(array.extents.size(), Axis{loop::constant(elements.ctx(), 0)})};
    ExprRef pitch = scalar::integer(1);
    const auto named = [&](const char* what, std::size_t at, const isl::pw_aff& value) {
        const std::string name = frame.declare(fmt::format("{}_{}{}", array.name, what, at));
        code.before.push_back(constantNamed(name, loop::toExpr(loop::orElse(value, 0), frame.known)));
        return name;
    };
    for (std::size_t at = array.extents.size(); at-- > 0;) {
        const auto dimension = static_cast<int>(at);
        Axis& axis = buffer.axes[at];
        if (const auto side = loop::fixedSide(elements, dimension); side && side->size == 1) continue;
        const isl::pw_aff least = loop::lowest(elements, dimension);
        axis = {least.gist(least.domain()), 1, pitch};
        if (!axis.first.isa_aff()) axis.first = loop::symbol(elements.ctx(), named("first", at, least));
        const isl::pw_aff size = loop::highest(elements, dimension).sub(least).add_constant(1);
        pitch = onIndices(Op::Multiply, scalar::variable(named("size", at, size)), pitch);
    }
    code.nest(allocation(m_target, array.name, array.type, scalar::integer(0), pitch));
    frame.buffers.push_back(std::move(buffer));
    return code;
}

Bracket Temporaries::declareIn(const std::optional<Loop>& home, Frame& frame) const {
    Bracket code;
    for (const auto& [name, where] : m_homes) {
        if (where != home) continue;
        const loop::Array& array = m_region.model->arrays.at(name);
        const isl::set elements = elementsIn(frame.iteration, array);
        const auto sides = home || m_target == Target::Cpu ? smallBox(elements, array) : std::nullopt;
        if (!sides) {
            code.nest(onHeap(elements, array, frame));
            continue;
        }
        Buffer buffer{name, name, packedAxes(*sides)};
        // What a function outlined further in might write has to be passed to it as a pointer.
        buffer.plainVariable =
            loop::volumeOf(*sides) == 1 &&
            !hasKind(loop::loopsUnder(home ? home->body() : loop::topOf(m_region.schedule)),
                     LoopKind::Parallel);
        scalar::Declare declared{name, array.type};
        if (!buffer.plainVariable) declared.extents = {scalar::integer(loop::volumeOf(*sides))};
        code.before.push_back({std::move(declared)});
        frame.buffers.push_back(std::move(buffer));
    }
    return code;
}

} // namespace heddle::codegen
