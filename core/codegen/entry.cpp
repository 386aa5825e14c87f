#include "codegen/entry.h"

#include "codegen/loops.h"
#include "codegen/temporaries.h"
#include "loop/signature.h"
#include "scalar/maths.h"

#include <algorithm>

namespace heddle::codegen {

using scalar::Block;
using scalar::ExprRef;
using scalar::Op;
using scalar::Type;

namespace {

Type wider(Type type) { return type == Type::F32 ? Type::F64 : type == Type::F64 ? Type::LongDouble : type; }

loop::Model widened(loop::Model model) {
    const scalar::Rewriter widen = [&](const ExprRef& expr) {
        scalar::Expr copy = *rewriteChildren(expr, widen);
        copy.type = wider(copy.type);
        if (auto* called = std::get_if<scalar::Call>(&copy.node))
            if (const auto maths = scalar::findMathsFunction(called->function))
                called->function = mathsName(maths->stem, copy.type);
        return scalar::make(std::move(copy));
    };
    for (auto& [name, array] : model.arrays) array.type = wider(array.type);
    for (loop::Statement& statement : model.statements) {
        statement.body = rewrite(statement.body, widen);
        editEachStmt(statement.body, [](scalar::Stmt& stmt) {
            if (auto* declared = std::get_if<scalar::Declare>(&stmt.node))
                declared->type = wider(declared->type);
        });
    }
    return model;
}

/// The model's assumptions, after one that keeps the arithmetic of generated bounds from overflowing.
std::vector<loop::Assumption> sizeAssumptions(const loop::Model& model) {
    std::set<std::string> sizes;
    for (const loop::Statement& statement : model.statements) {
        std::ranges::copy(loop::parameterNames(statement.domain), std::inserter(sizes, sizes.end()));
        for (const loop::Access& access : statement.accesses)
            std::ranges::copy(loop::parameterNames(access.relation.wrap()),
                              std::inserter(sizes, sizes.end()));
    }
    for (const loop::Assumption& assumption : model.assumptions)
        std::ranges::copy(loop::parameterNames(assumption.fails), std::inserter(sizes, sizes.end()));
    isl::set moderate = loop::anyParameters(model.context);
    for (const loop::Parameter& parameter : model.parameters) {
        if (byteSize(parameter.type) < byteSize(Type::I64) || !sizes.contains(parameter.name)) continue;
        moderate =
            moderate.intersect(loop::withinSizeLimit(model.context, parameter.name))
                .subtract(loop::outsideRange(loop::symbol(model.context, parameter.name), parameter.type));
    }
    std::vector<loop::Assumption> all = model.assumptions;
    if (!loop::isUniverse(moderate))
        all.insert(all.begin(), {moderate.complement(), "a size is beyond 2^48"});
    return all;
}

/// A stretch of the user's memory, in elements.
struct Range {
    ExprRef first = scalar::integer(0);
    ExprRef end = scalar::integer(1);
};

/// A pointer that the entry function is given.
struct Memory {
    std::string variable;
    std::string pointer;
    Type type = Type::F64;
    bool mayOverlap = true;
    bool written = false;
    bool mirrored = false; ///< The loops work on a copy, on the device or in a wider type.
    Range range;

    std::vector<ExprRef> bytes() const {
        const ExprRef size = scalar::integer(byteSize(type));
        return {onIndices(Op::Multiply, size, range.first), onIndices(Op::Multiply, size, range.end)};
    }
};

class EntryBuilder {
public:
    /// `running` is `region` itself, or its widened form.
    EntryBuilder(const loop::Model& original, const loop::Region& running, Target target)
        : m_model(original), m_running(running), m_target(target), m_frame(entryFrame(*running.model)) {}

    void addTo(Module& module, const std::string& symbol) {
        Function entry{Function::Entry, symbol};
        for (const loop::Port& port : signatureOf(m_model)) {
            if (port.pointer) m_memory.push_back(memoryFor(port));
            entry.formals.push_back({port.pointer ? m_memory.back().pointer : port.variable, port.type,
                                     port.pointer, port.pointer && m_memory.back().written});
        }
        long failure = 0;
        for (const loop::Assumption& assumption : sizeAssumptions(m_model))
            declineIf(loop::toCondition(assumption.fails, m_frame.known), ++failure);
        testOverlaps(++failure);
        testNulls(++failure);

        Bracket mirrors;
        for (Memory& memory : m_memory)
            if (memory.mirrored) mirrors.nest(mirror(memory));
        const std::string prefix = symbol + '_';
        Block loops = loopsOf(m_running, m_target, m_frame, module, prefix);
        if (m_target == Target::Cpu)
            loops = {callOf(module.outline(Function::Inline, prefix + "loops", std::move(loops)))};
        append(m_body, mirrors.around(std::move(loops)));

        for (const loop::CounterExit& exit : m_model.counterExits)
            append(m_body, m_frame.onlyIf(exit.value.domain(), [&](const Frame& frame) -> Block {
                return {{scalar::Assign{frame.element(frame.bufferFor(exit.counter), {}),
                                        loop::toExpr(exit.value, frame.known)}}};
            }));
        m_body.push_back({scalar::Return{scalar::integer(0)}});
        entry.body = std::move(m_body);
        module.host.push_back(std::move(entry));
    }

private:
    Memory memoryFor(const loop::Port& port) {
        const auto found = m_model.arrays.find(port.variable);
        if (found == m_model.arrays.end())
            return {port.variable, m_frame.declare(port.variable + "_address"), port.type};
        const loop::Array& array = found->second;
        Memory memory{array.name, array.name, array.type, !array.unaliased};
        const isl::set touched = m_model.footprint(array);
        const bool isCounter =
            std::ranges::count(m_model.counterExits, array.name, &loop::CounterExit::counter) != 0;
        memory.written = isCounter || !m_model.footprint(array, true).is_empty();
        memory.mirrored = !touched.is_empty() && (m_target == Target::Cuda ||
                                                  m_running.model->arrays.at(array.name).type != array.type);
        if (memory.mirrored) memory.pointer = m_frame.declare(array.name + "_host");
        return memory;
    }

    void declineIf(const ExprRef& condition, long failure) {
        m_body.push_back({scalar::If{condition, {{scalar::Return{scalar::integer(failure)}}}, {}}});
    }

    /// Declares the range from the first element that the region touches to the last, once.
    void measure(Memory& memory) {
        const auto array = m_model.arrays.find(memory.variable);
        if (array == m_model.arrays.end() || array->second.extents.empty() ||
            memory.range.end->as<scalar::Load>())
            return;
        const isl::set touched = m_model.footprint(array->second).intersect_params(m_frame.known);
        const isl::set exists = touched.params().coalesce();
        const auto declared = [&](const char* suffix, bool last) {
            ExprRef value = scalar::integer(0);
            if (!exists.is_empty()) {
                Frame inside = m_frame;
                inside.known = exists;
                const isl::pw_multi_aff corner =
                    last ? touched.lexmax_pw_multi_aff() : touched.lexmin_pw_multi_aff();
                std::vector<ExprRef> subscripts;
                for (int at = 0; at < static_cast<int>(touched.tuple_dim()); ++at) {
                    const bool past = last && at + 1 == static_cast<int>(touched.tuple_dim());
                    subscripts.push_back(loop::toExpr(corner.at(at).add_constant(past ? 1 : 0), exists));
                }
                value = childrenOf(*inside.element(inside.bufferFor(memory.variable), subscripts)).front();
            }
            if (value->as<scalar::Integer>() && value->as<scalar::Integer>()->value == 0 && !last)
                return value;
            if (!m_frame.known.is_subset(exists))
                value = scalar::make(
                    {scalar::Apply{Op::Select,
                                   {loop::toCondition(exists, m_frame.known), value, scalar::integer(0)}},
                     Type::I64});
            const std::string name = m_frame.declare(memory.variable + suffix);
            m_body.push_back(constantNamed(name, value));
            return scalar::variable(name);
        };
        memory.range = {declared("_first", false), declared("_end", true)};
    }

    void testOverlaps(long failure) {
        std::vector<std::pair<const Memory*, const Memory*>> pairs;
        for (auto first = m_memory.begin(); first != m_memory.end(); ++first)
            for (auto second = std::next(first); second != m_memory.end(); ++second)
                if (first->mayOverlap && second->mayOverlap && (first->written || second->written)) {
                    measure(*first);
                    measure(*second);
                    pairs.emplace_back(&*first, &*second);
                }
        for (const auto& [first, second] : pairs) {
            std::vector<ExprRef> arguments;
            for (const Memory* memory : {first, second}) {
                arguments.push_back(scalar::variable(memory->pointer));
                std::ranges::copy(memory->bytes(), std::back_inserter(arguments));
            }
            declineIf(scalar::call("ranges_overlap", arguments, Type::I32), failure);
        }
    }

    /// Where only a test of data keeps the source from using an array, it may be absent, and cannot be
    /// copied.
    void testNulls(long failure) {
        for (Memory& memory : m_memory) {
            const auto mayTouch = [&](const loop::Statement& statement) {
                return std::ranges::any_of(statement.accesses, [&](const loop::Access& access) {
                    return access.array == memory.variable && !access.certain;
                });
            };
            if (!memory.mirrored || !memory.mayOverlap || std::ranges::none_of(m_model.statements, mayTouch))
                continue;
            measure(memory);
            declineIf(onIndices(Op::And,
                                onIndices(Op::Equal, scalar::variable(memory.pointer), scalar::integer(0)),
                                onIndices(Op::Less, memory.range.first, memory.range.end)),
                      failure);
        }
    }

    /// The whole range goes in, so that elements which the loops skip come back as they were.
    Bracket mirror(Memory& memory) {
        measure(memory);
        const loop::Array& array = m_running.model->arrays.at(memory.variable);
        const auto copy = [&](bool inwards) -> scalar::Stmt {
            const std::string& to = inwards ? array.name : memory.pointer;
            const std::string& from = inwards ? memory.pointer : array.name;
            if (m_target == Target::Cuda) {
                std::vector<ExprRef> arguments{scalar::variable(to), scalar::variable(from)};
                std::ranges::copy(memory.bytes(), std::back_inserter(arguments));
                return perform(inwards ? "heddle_upload" : "heddle_download", arguments);
            }
            const ExprRef at = scalar::variable(Frame(m_frame).declare("at"));
            return countingLoop(at->as<scalar::Load>()->name, memory.range.first, memory.range.end,
                                {{scalar::Assign{scalar::element(to, {at}, array.type),
                                                 scalar::element(from, {at}, array.type)}}});
        };
        Bracket code = allocation(m_target, array.name, array.type, memory.range.first, memory.range.end);
        code.nest({{copy(true)}, memory.written && array.readAfterwards ? Block{copy(false)} : Block{}});
        return code;
    }

    const loop::Model& m_model;
    const loop::Region& m_running;
    Target m_target;
    Frame m_frame;
    std::vector<Memory> m_memory;
    Block m_body;
};

} // namespace

std::vector<std::string> assumptionsOf(const loop::Model& model) {
    std::vector<std::string> descriptions;
    std::ranges::transform(sizeAssumptions(model), std::back_inserter(descriptions),
                           &loop::Assumption::description);
    descriptions.emplace_back("an array that is written overlaps another");
    descriptions.emplace_back("an array that may be used is NULL");
    return descriptions;
}

void addEntry(Module& module, const loop::Region& region, Target target, const std::string& symbol) {
    EntryBuilder(*region.model, region, target).addTo(module, symbol);
}

void addWideEntry(Module& module, const loop::Region& region, const std::string& symbol) {
    const loop::Region wide{std::make_shared<const loop::Model>(widened(*region.model)),
                            region.model->sourceOrder};
    EntryBuilder(*region.model, wide, Target::Cpu).addTo(module, symbol);
}

} // namespace heddle::codegen
