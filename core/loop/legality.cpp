#include "loop/legality.h"

#include "loop/dependences.h"
#include "loop/footprint.h"
#include "loop/witness.h"
#include "target/target.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::loop {
namespace {

// Buffers live on a thread's stack.
constexpr long largestCpuBuffers = 512 << 10;
constexpr long largestThreadBuffers = 4 << 10;

using Fault = std::optional<Refusal>;

template <class... Values>
Fault fault(fmt::format_string<Values...> clause, Values&&... values) {
    return Refusal{fmt::format(clause, std::forward<Values>(values)...)};
}

Fault broken(const Model& model, const Dependence& dependence, std::string_view when) {
    const Witness witness = witnessOf(model, dependence);
    return Refusal{describe(witness, when), witness};
}

bool runsAtOnce(LoopKind kind) { return kind != LoopKind::Sequential && kind != LoopKind::Unrolled; }

/// `pending` are the dependences that no node above has put in order.
Fault checkOrder(const Model& model, const isl::schedule_node& node, const Dependences& pending) {
    if (pending.empty()) return std::nullopt;
    if (const std::optional<Loop> loop = Loop::at(node)) {
        const Dependences backwards = where(model, pending, *loop, Order::Greater);
        if (!backwards.empty()) return broken(model, backwards.front(), "later");
        if (runsAtOnce(loop->info().kind))
            if (const Dependences carried = where(model, pending, *loop, Order::Less); !carried.empty())
                return broken(model, carried.front(), "in another iteration of " + loop->counter());
        return checkOrder(model, loop->body(), where(model, pending, *loop, Order::Equal));
    }
    invariant(node.has_children(), "the loops around a statement to tell its instances apart");
    Names earlier;
    for (const isl::schedule_node& part : partsOf(node)) {
        const Names own = statementsUnder(part);
        for (const Dependence& dependence : pending)
            if (contains(own, dependence.source) && contains(earlier, dependence.sink))
                return broken(model, dependence, "later");
        if (Fault inside = checkOrder(model, part, among(pending, own))) return inside;
        earlier.insert(earlier.end(), own.begin(), own.end());
    }
    return std::nullopt;
}

/// A kernel is a perfect nest of block loops and then thread loops, with an axis each.
Fault checkMapping(const Loop& loop) {
    const LoopInfo& info = loop.info();
    const std::vector<Loop> above = loopsAbove(loop.node());
    const bool isThread = info.kind == LoopKind::Thread;
    if (isThread && !hasKind(above, LoopKind::Block))
        return fault("{} is not inside a loop that is mapped to blocks", loop.name());
    if (!isThread && hasKind(above, LoopKind::Thread))
        return fault("the blocks of {} would be inside threads", loop.name());
    if (hasKind(above, LoopKind::Block)) {
        const LoopKind outer = above.back().info().kind;
        if (above.back().inner() != loop || (outer != LoopKind::Block && outer != LoopKind::Thread))
            return fault("{} is not the whole body of the mapped loop around it", loop.name());
    }
    long threads = info.extent;
    for (const Loop& other : above) {
        if (other.info().kind != info.kind) continue;
        if (other.info().axis == info.axis)
            return fault("{} and {} would take the same axis; map them in one step", other.name(),
                         loop.name());
        threads *= other.info().extent;
    }
    if (isThread && (threads > GpuLimits::threadsPerBlock || info.extent > GpuLimits::block.at(info.axis)))
        return fault("a block has at most {} threads, and {} along z", GpuLimits::threadsPerBlock,
                     GpuLimits::block[2]);
    return std::nullopt;
}

Fault checkKind(const Loop& loop) {
    const LoopKind kind = loop.info().kind;
    const std::vector<Loop> above = loopsAbove(loop.node());
    if (kind != LoopKind::Unrolled && hasKind(above, LoopKind::Vector))
        return fault("{} would be inside a vector loop, which can hold only unrolled loops", loop.name());
    if (kind == LoopKind::Parallel && hasKind(above, LoopKind::Parallel))
        return fault("{} would be inside a loop that already takes all threads", loop.name());
    if (kind == LoopKind::Block || kind == LoopKind::Thread) return checkMapping(loop);
    return std::nullopt;
}

struct BufferBytes {
    long local = 0;
    long shared = 0;
};

Fault checkStaging(const Model& model, const Loop& loop, const Staging& staging, BufferBytes& used) {
    const std::vector<Loop> around = loopsAbove(loop.body());
    const std::vector<Loop> inside = loopsUnder(loop.body());
    const bool inKernel = hasKind(around, LoopKind::Block);
    const bool aboveThreads = hasKind(inside, LoopKind::Block) || hasKind(inside, LoopKind::Thread);
    if (staging.shared && (!inKernel || hasKind(inside, LoopKind::Block)))
        return fault("one iteration of {} does not belong to one block", loop.name());
    if (!staging.shared && aboveThreads)
        return fault("one iteration of {} does not belong to one thread", loop.name());
    const auto stagesIt = [&](const Loop& other) {
        return std::ranges::count(other.info().stagings, staging.array, &Staging::array) >
               (other == loop ? 1 : 0);
    };
    if (std::ranges::any_of(around, stagesIt)) return fault("{} is staged already", staging.array);

    const auto found = tilesOf(model, loop, staging, anyIterationOf(loop));
    if (const auto* why = std::get_if<std::string>(&found)) return Refusal{*why};
    long& bytes = staging.shared ? used.shared : used.local;
    for (const Tile& tile : std::get<std::vector<Tile>>(found)) {
        if (staging.shared && !tile.written.is_empty())
            return fault("the loop writes {}, and shared memory holds only what is read", staging.array);
        // A shared tile may get one more column, to spread its rows over the banks.
        const long volume = volumeOf(tile.sides);
        long shortest = volume;
        for (const Side& side : tile.sides)
            if (side.size > 1) shortest = std::min(shortest, side.size);
        bytes += (volume + (staging.shared ? volume / shortest : 0)) *
                 byteSize(model.arrays.at(staging.array).type);
    }
    const long limit = staging.shared ? GpuLimits::staticSharedBytes
                       : inKernel     ? largestThreadBuffers
                                      : largestCpuBuffers;
    if (bytes > limit) return fault("the copies would take {} bytes, and there is room for {}", bytes, limit);
    return std::nullopt;
}

Fault checkResources(const Model& model, const isl::schedule_node& node, BufferBytes& used) {
    const std::optional<Loop> loop = Loop::at(node);
    if (!loop) {
        if (!node.has_children()) return std::nullopt;
        // The buffers of loops in one kernel add up. Elsewhere one loop's are gone before the next starts.
        const bool inKernel = hasKind(loopsAbove(node), LoopKind::Block);
        for (const isl::schedule_node& part : partsOf(node)) {
            BufferBytes own = used;
            if (Fault found = checkResources(model, part, inKernel ? used : own)) return found;
        }
        return std::nullopt;
    }
    if (Fault found = checkKind(*loop)) return found;
    for (const Staging& staging : loop->info().stagings)
        if (Fault found = checkStaging(model, *loop, staging, used)) return found;
    return checkResources(model, loop->body(), used);
}

/// A nest's nodes in preorder: the depth of each, with its mark or its statement. Any change to a loop gives
/// it a new mark, so two nests of one shape are the same.
using Shape = std::vector<std::tuple<unsigned, const LoopInfo*, std::string>>;

Shape shapeOf(const isl::schedule_node& nest) {
    Shape shape;
    nest.foreach_descendant_top_down([&](const isl::schedule_node& node) {
        const std::optional<Loop> loop = Loop::at(node);
        shape.emplace_back(node.tree_depth() - nest.tree_depth(), loop ? &loop->info() : nullptr,
                           node.has_children() ? "" : statementsUnder(node).front());
        return true;
    });
    return shape;
}

} // namespace

std::optional<Refusal> findBrokenDependence(const Region& region) {
    return checkOrder(*region.model, topOf(region.schedule), region.model->dependences);
}

std::optional<Refusal> findFault(const Region& region, const Region& sound) {
    std::set<Shape> judged;
    if (region.model == sound.model)
        for (const isl::schedule_node& nest : partsOf(topOf(sound.schedule))) judged.insert(shapeOf(nest));
    std::vector<isl::schedule_node> changed;
    Dependences open = region.model->dependences;
    for (const isl::schedule_node& nest : partsOf(topOf(region.schedule))) {
        if (!judged.contains(shapeOf(nest))) {
            changed.push_back(nest);
            continue;
        }
        const Names inside = statementsUnder(nest);
        std::erase_if(open, [&](const Dependence& dependence) {
            return contains(inside, dependence.source) && contains(inside, dependence.sink);
        });
    }
    if (Fault found = checkOrder(*region.model, topOf(region.schedule), open)) return found;
    for (const isl::schedule_node& nest : changed) {
        BufferBytes used;
        if (Fault found = checkResources(*region.model, nest, used)) return found;
    }
    return std::nullopt;
}

} // namespace heddle::loop
