#include "codegen/loops.h"

#include "codegen/full_tiles.h"
#include "codegen/instance.h"
#include "codegen/scan.h"
#include "codegen/staging.h"

#include <algorithm>
#include <utility>

// The tree is turned into code one loop at a time, with the counters further out as isl parameters. That
// keeps each question to isl small, and lets every loop have its own copies, storage and versions.
namespace heddle::codegen {

using loop::Loop;
using loop::LoopKind;
using scalar::Block;
using scalar::LoopHint;
using Nodes = std::vector<isl::schedule_node>;

namespace {

/// The same values, without the conditions that only decide whether the loops inside have work.
isl::set withoutSideConditions(const isl::set& values) {
    if (isl_set_n_basic_set(values.get()) != 1) return values;
    const isl::set loose =
        isl::manage(isl_set_drop_constraints_not_involving_dims(values.copy(), isl_dim_set, 0, 1));
    return loop::isBounded(loose) ? loose : values;
}

isl::set unionOf(const std::vector<isl::set>& sets) {
    isl::set all = sets.front();
    for (const isl::set& set : sets) all = all.unite(set).coalesce();
    return all;
}

/// Cuts the union of some sets where the sets begin and end, as far as the pieces stay few and simple.
std::vector<isl::set> stretchesOf(const std::vector<isl::set>& sets) {
    constexpr std::size_t mostStretches = 4;
    std::vector<isl::set> stretches{simplified(unionOf(sets))};
    // Strided sets can lose iterations when they are cut into pieces and scanned.
    if (std::ranges::any_of(sets, [](const isl::set& set) { return set.involves_locals(); }))
        return stretches;
    for (const isl::set& set : sets) {
        std::vector<isl::set> finer;
        for (const isl::set& stretch : stretches)
            for (const isl::set& part : {stretch.intersect(set), stretch.subtract(set)})
                if (!part.is_empty()) finer.push_back(part.coalesce());
        if (finer.size() <= mostStretches && std::ranges::all_of(finer, isSimple)) stretches = finer;
    }
    return stretches;
}

class Emitter {
public:
    Emitter(const loop::Region& region, Target target, Module& module, const std::string& prefix)
        : m_region(region),
          m_model(*region.model),
          m_target(target),
          m_module(module),
          m_prefix(prefix),
          m_temporaries(region, target) {}

    Block run(Frame frame) {
        const Bracket storage = m_temporaries.declareIn(std::nullopt, frame);
        return storage.around(emit(loop::topOf(m_region.schedule), frame));
    }

private:
    Block emit(const isl::schedule_node& node, const Frame& frame) {
        return m_target == Target::Cuda && !m_kernel ? onHost(node, frame)
                                                     : inOrder(loop::partsOf(node), frame);
    }

    Block inOrder(const Nodes& parts, const Frame& frame) {
        Block code;
        for (const isl::schedule_node& part : parts) {
            const std::optional<Loop> loop = Loop::at(part);
            append(code, loop ? emitLoop(*loop, frame)
                              : instanceOf(m_model.statement(loop::statementsUnder(part).front()), frame));
        }
        return code;
    }

    /// Data stays on the device, so whatever is not mapped runs there on one thread.
    Block onHost(const isl::schedule_node& node, const Frame& frame) {
        Block code;
        Nodes unmapped;
        const auto flush = [&] {
            if (!unmapped.empty()) append(code, launch(std::exchange(unmapped, {}), frame));
        };
        for (const isl::schedule_node& part : loop::partsOf(node)) {
            if (!hasKind(loop::loopsUnder(part), LoopKind::Block)) {
                unmapped.push_back(part);
                continue;
            }
            flush();
            const Loop loop = Loop::of(part);
            append(code, loop.info().kind == LoopKind::Block ? launch({part}, frame) : emitLoop(loop, frame));
        }
        flush();
        return code;
    }

    Block launch(const Nodes& parts, const Frame& host) {
        const std::string first = loop::statementsUnder(parts.front()).front();
        Block code = host.onlyIf(whereAnyRuns(parts, host), [&](const Frame& frame) -> Block {
            KernelInProgress kernel;
            std::vector<scalar::ExprRef> shape(kernel.block.size(), scalar::integer(1));
            for (const Loop& loop : loop::loopsUnder(parts.front())) {
                const loop::LoopInfo& info = loop.info();
                if (info.kind == LoopKind::Thread) kernel.block.at(info.axis) = info.extent;
                if (info.kind == LoopKind::Block) shape.at(info.axis) = gridSize(loop, frame);
            }
            for (const long size : kernel.block) shape.push_back(scalar::integer(size));

            m_kernel = &kernel;
            Block body = inOrder(parts, frame);
            m_kernel = nullptr;
            for (const auto& [name, declared] : kernel.shared) body.insert(body.begin(), {declared});
            const Function& made =
                m_module.outline(Function::Kernel, m_prefix + first, std::move(body), kernel.threads());
            scalar::Launch call{made.name, shape, {}};
            std::ranges::transform(made.formals, std::back_inserter(call.arguments), &Formal::name);
            return {{std::move(call)}};
        });
        for (scalar::Stmt& stmt : code) stmt.label = first;
        return code;
    }

    /// Any size from 1 up is right, since blocks stride over their loop. So the longest statement's range
    /// will do, and is far cheaper to find than that of their union.
    scalar::ExprRef gridSize(const Loop& loop, const Frame& frame) const {
        std::vector<scalar::ExprRef> spans;
        for (const isl::set& exact : valuesOf(loop, frame.iteration)) {
            const isl::set values =
                withoutSideConditions(isl::manage(isl_set_remove_divs(exact.copy())).coalesce());
            const isl::pw_aff span = loop::highest(values, 0).sub(loop::lowest(values, 0)).add_constant(1);
            const scalar::ExprRef size = loop::toExpr(loop::orElse(span, 1), frame.known);
            if (std::ranges::none_of(spans,
                                     [&](const scalar::ExprRef& other) { return sameValue(other, size); }))
                spans.push_back(size);
        }
        scalar::ExprRef size = spans.front();
        for (std::size_t at = 1; at < spans.size(); ++at) size = onIndices(scalar::Op::Max, size, spans[at]);
        return onIndices(scalar::Op::Min, size, scalar::integer(GpuLimits::grid.at(loop.info().axis)));
    }

    isl::set whereAnyRuns(const Nodes& parts, const Frame& frame) const {
        isl::set runs = loop::anyParameters(m_model.context).complement();
        for (const isl::schedule_node& part : parts)
            for (const std::string& name : loop::statementsUnder(part))
                runs = runs.unite(instancesIn(frame.iteration, m_model.statement(name)).params()).coalesce();
        return simplified(runs);
    }

    /// For each statement, the values of a loop at which it has work.
    std::vector<isl::set> valuesOf(const Loop& loop, const loop::Iteration& iteration) const {
        std::vector<isl::set> values;
        for (const std::string& name : loop::statementsUnder(loop.node())) {
            const loop::Statement& statement = m_model.statement(name);
            values.push_back(instancesIn(iteration, statement)
                                 .apply(iterationOf(statement, {loop}))
                                 .detect_equalities()
                                 .coalesce());
        }
        return values;
    }

    LoopHint hintFor(const Loop& loop) const {
        switch (loop.info().kind) {
        case LoopKind::Parallel:
            if (isEven(loop)) return LoopHint::Threads;
            return loop.info().tileSize != 0 ? LoopHint::ThreadsOnDemand : LoopHint::ThreadsInTurn;
        case LoopKind::Vector: return m_kernel ? LoopHint::None : LoopHint::Vector;
        case LoopKind::Unrolled: return LoopHint::Unroll;
        default: return LoopHint::None;
        }
    }

    /// Whether the bounds inside are the same in every iteration, apart from a last, partial tile.
    bool isEven(const Loop& loop) const {
        return std::ranges::all_of(loop::statementsUnder(loop.node()), [&](const std::string& name) {
            const isl::set& domain = m_model.statement(name).domain;
            const auto rank = static_cast<int>(domain.tuple_dim());
            isl::set box = isl::set::universe(domain.space());
            for (int at = 0; at < rank; ++at)
                box = box.intersect(loop::eliminate(loop::eliminate(domain, 0, at), at + 1, rank - at - 1));
            return box.is_subset(domain);
        });
    }

    Block emitLoop(const Loop& loop, const Frame& outside) {
        const loop::LoopInfo& info = loop.info();
        Frame frame = outside;
        const std::string counter =
            frame.declare(info.descends && info.extent == 0 ? "minus_" + loop.counter() : loop.counter());
        frame.iteration.push_back({loop, counter});
        Block code;
        if (info.kind == LoopKind::Thread) {
            frame.learn(loop::inRange(m_model.context, counter, info.extent));
            code = {constantNamed(counter, builtIn("threadIdx", info.axis))};
            append(code, threadBody(loop, frame));
        } else if (hasFixedBounds(loop)) {
            frame.learn(loop::inRange(m_model.context, counter, info.extent));
            code = {countingLoop(counter, scalar::integer(0), scalar::integer(info.extent), versions(frame),
                                 hintFor(loop))};
        } else {
            code = scanned(loop, outside, frame);
        }
        for (scalar::Stmt& stmt : code)
            if (stmt.label.empty()) stmt.label = loop.name();
        return code;
    }

    /// A thread with no work has to stay only if there are barriers to come.
    Block threadBody(const Loop& loop, const Frame& frame) {
        if (hasBarriers(loop.node()) || hasKind(loop::loopsUnder(loop.body()), LoopKind::Thread))
            return versions(frame);
        return frame.onlyIf(whereAnyRuns({loop.body()}, frame),
                            [&](const Frame& inside) { return versions(inside); });
    }

    Block scanned(const Loop& loop, const Frame& outside, Frame frame) {
        const LoopKind kind = loop.info().kind;
        const bool innermost = std::ranges::all_of(loop::loopsUnder(loop.body()), hasFixedBounds);
        // Every thread of a block has to reach every barrier.
        const loop::Iteration iteration =
            hasBarriers(loop.node()) ? acrossThreads(outside.iteration) : outside.iteration;
        std::vector<isl::set> values = valuesOf(loop, iteration);
        if (!innermost) std::ranges::transform(values, values.begin(), withoutSideConditions);
        // Where statements cover different stretches, each stretch gets a loop with no guards in it.
        const bool splits = innermost && (kind == LoopKind::Vector || kind == LoopKind::Sequential);
        const std::vector<isl::set> ranges =
            splits ? stretchesOf(values) : std::vector{simplified(unionOf(values))};

        const std::string& counter = frame.iteration.back().counter;
        const std::string spareName = frame.declare(counter + "_base");
        std::vector<Piece> pieces;
        for (const isl::set& range : ranges) {
            if (range.intersect_params(frame.known).is_empty()) continue;
            Frame inside = frame;
            inside.learn(range.bind(loop::tupleOf(m_model.context, "", {counter})));
            Block body = versions(inside);
            if (kind == LoopKind::Parallel)
                body = {callOf(
                    m_module.outline(Function::Inline, m_prefix + loop.firstStatement(), std::move(body)))};
            pieces.push_back({range, std::move(body)});
        }
        if (pieces.empty()) return {};
        return scan(counter, pieces, outside.known,
                    {hintFor(loop), kind == LoopKind::Block ? std::optional(loop.info().axis) : std::nullopt,
                     spareName});
    }

    /// The body of the frame's innermost loop: without guards for full tiles, and with them for the rest.
    Block versions(const Frame& frame) {
        const Loop& loop = frame.iteration.back().loop;
        const bool mayDiverge =
            hasKind(loop::loopsAbove(loop.body()), LoopKind::Thread) && hasBarriers(loop.node());
        const std::optional<isl::set> full =
            m_versioned || mayDiverge ? std::nullopt : whereTilesAreFull(frame);
        if (!full) return bodyOf(frame);
        m_versioned = true;
        Block code = bodyOf(frame);
        if (!frame.known.is_subset(*full) && !frame.known.is_disjoint(*full) && isSimple(*full)) {
            Frame whole = frame;
            whole.learn(*full);
            code = {{scalar::If{loop::toCondition(*full, frame.known), bodyOf(whole), std::move(code)}}};
        }
        m_versioned = false;
        return code;
    }

    Block bodyOf(Frame frame) {
        const Loop loop = frame.iteration.back().loop;
        Bracket around = m_temporaries.declareIn(loop, frame);
        around.nest(stagedCopies(frame, m_kernel));
        return around.around(emit(loop.body(), frame));
    }

    const loop::Region& m_region;
    const loop::Model& m_model;
    Target m_target;
    Module& m_module;
    const std::string& m_prefix;
    Temporaries m_temporaries;
    KernelInProgress* m_kernel = nullptr;
    bool m_versioned = false;
};

} // namespace

Block loopsOf(const loop::Region& region, Target target, Frame frame, Module& module,
              const std::string& prefix) {
    return Emitter(region, target, module, prefix).run(std::move(frame));
}

} // namespace heddle::codegen
