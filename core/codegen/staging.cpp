#include "codegen/staging.h"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ranges>
#include <utility>

namespace heddle::codegen {

using loop::LoopKind;
using scalar::Block;
using scalar::ExprRef;
using scalar::LoopHint;
using scalar::Op;

namespace {

// A tile no larger than this is meant for registers, which only constant subscripts can reach.
constexpr long largestRegisterTile = 512;

/// The dimension along which neighbouring lanes or threads go through the tile, or -1.
int fastDimension(const Frame& frame, const loop::Tile& tile, bool shared) {
    const loop::Loop& staged = frame.iteration.back().loop;
    for (const std::string& name : loop::statementsUnder(staged.node())) {
        const loop::Statement& statement = frame.model->statement(name);
        for (const loop::Access& access : statement.accesses) {
            if (&access != tile.references.front()) continue;
            for (const loop::Loop& around : loop::loopsAround(staged.node().schedule(), name))
                if (around.info().kind == (shared ? LoopKind::Thread : LoopKind::Vector) &&
                    around.info().axis == 0)
                    return motionOf(statement, access, around).dimension;
        }
    }
    return -1;
}

class TileCopier {
public:
    TileCopier(Frame& frame, const loop::Tile& tile, const loop::Staging& staging, KernelInProgress* kernel)
        : m_tile(tile), m_kernel(kernel), m_shared(staging.shared), m_order(tile.sides.size()) {
        std::iota(m_order.begin(), m_order.end(), 0);
        const int fast = fastDimension(frame, tile, m_shared);
        if (fast >= 0) std::rotate(m_order.begin() + fast, m_order.begin() + fast + 1, m_order.end());
        std::vector<loop::Side> laidOut;
        laidOut.reserve(m_order.size());
        for (const std::size_t dimension : m_order) laidOut.push_back(tile.sides[dimension]);
        if (m_shared && laidOut.size() > 1 &&
            wouldConflict(fast, laidOut.back().size, frame.model->arrays.at(staging.array).type))
            ++laidOut.back().size;

        m_buffer = {staging.array, frame.declare(staging.array + (m_shared ? "_shared" : "_copy")),
                    packedAxes(laidOut), m_order};
        m_buffer.staged = {tile, std::ssize(frame.iteration)};
        m_size = loop::volumeOf(laidOut);
    }

    Bracket code(Frame& frame) const {
        scalar::Declare declared{
            m_buffer.name, frame.model->arrays.at(m_buffer.array).type, {scalar::integer(m_size)}};
        Bracket made;
        if (m_shared) {
            declared.storage = scalar::Storage::Shared;
            scalar::Declare& common = m_kernel->shared.try_emplace(m_buffer.name, declared).first->second;
            if (common.extents[0]->as<scalar::Integer>()->value < m_size) common = declared;
        } else {
            made.before.push_back({std::move(declared)});
        }
        append(made.before, copy(frame, m_tile.read, true));
        made.after = copy(frame, m_tile.written, false);
        frame.buffers.push_back(m_buffer);
        return made;
    }

private:
    /// Whether a warp that goes down a column of rows this long would hit one bank repeatedly. It goes down
    /// when it stores a transposed tile, and when it spans several values of y and the tile ignores x.
    bool wouldConflict(int fast, long rowLength, scalar::Type type) const {
        constexpr long bytesAcrossBanks = 128;
        if (fast >= 0) return fast + 1 != std::ssize(m_order) && rowLength % 2 == 0;
        const long rowsPerWarp = GpuLimits::warpSize / m_kernel->block[0];
        return rowsPerWarp > 1 && rowLength % 2 == 0 &&
               rowsPerWarp * rowLength * byteSize(type) > bytesAcrossBanks;
    }

    /// Copies exactly `elements`, so nothing outside the array is read and nothing stale is written back.
    Block copy(Frame frame, const isl::set& elements, bool inwards) const {
        if (elements.is_empty()) return {};
        const isl::ctx context = elements.ctx();
        loop::Names counters;
        std::vector<ExprRef> subscripts;
        std::vector<isl::pw_aff> positions;
        for (const loop::Side& side : m_tile.sides) {
            const auto dimension = static_cast<int>(counters.size());
            counters.push_back(side.size > 1 ? frame.declare(fmt::format("d{}", dimension)) : "");
            isl::pw_aff subscript = side.first;
            if (side.size > 1) {
                frame.symbols.push_back(counters.back());
                frame.learn(loop::inRange(context, counters.back(), side.size));
                subscript = subscript.add(loop::symbol(context, counters.back()).scale(side.stride));
            }
            positions.push_back(subscript);
            subscripts.push_back(loop::toExpr(subscript, frame.known));
        }
        const ExprRef staged = frame.element(m_buffer, subscripts);
        Block body = frame.onlyIf(loop::whereIn(elements, positions), [&](const Frame& inside) -> Block {
            const ExprRef original = inside.element(inside.bufferFor(m_buffer.array), subscripts);
            return {{inwards ? scalar::Assign{staged, original} : scalar::Assign{original, staged}}};
        });
        // The slots beyond the edge may be computed on, and whatever they held could be slow to multiply.
        if (auto* guard = inwards && !body.empty() ? std::get_if<scalar::If>(&body.front().node) : nullptr)
            guard->otherwise = {{scalar::Assign{staged, scalar::integer(0)}}};
        return m_shared ? byAllThreads(frame, counters, body) : byOneThread(counters, body);
    }

    Block byOneThread(const loop::Names& counters, Block body) const {
        const LoopHint outer = m_size <= largestRegisterTile ? LoopHint::Unroll : LoopHint::None;
        LoopHint hint = m_kernel ? outer : LoopHint::Vector;
        for (const std::size_t dimension : std::views::reverse(m_order))
            if (const long size = m_tile.sides[dimension].size; size > 1)
                body = {countingLoop(counters[dimension], scalar::integer(0), scalar::integer(size), body,
                                     std::exchange(hint, outer))};
        return body;
    }

    /// Neighbouring threads take neighbouring elements of the array, whatever the tile's own layout.
    Block byAllThreads(Frame& frame, const loop::Names& counters, const Block& body) const {
        const std::string flat = frame.declare("element");
        const long volume = loop::volumeOf(m_tile.sides);
        Block each;
        long pitch = volume;
        for (std::size_t at = 0; at < counters.size(); ++at) {
            const long size = m_tile.sides[at].size;
            if (size == 1) continue;
            pitch /= size;
            const ExprRef rows = onIndices(Op::Divide, scalar::variable(flat), scalar::integer(pitch));
            each.push_back(constantNamed(
                counters[at], each.empty() ? rows : onIndices(Op::Remainder, rows, scalar::integer(size))));
        }
        append(each, body);
        ExprRef thread = scalar::integer(0);
        for (int axis = 2; axis >= 0; --axis)
            if (const long size = m_kernel->block.at(axis); size > 1)
                thread = onIndices(Op::Add, onIndices(Op::Multiply, thread, scalar::integer(size)),
                                   builtIn("threadIdx", axis));
        return {
            countingLoop(flat, thread, scalar::integer(volume), each, LoopHint::None, m_kernel->threads())};
    }

    const loop::Tile& m_tile;
    KernelInProgress* m_kernel;
    bool m_shared;
    std::vector<std::size_t> m_order; ///< The array's dimensions, in the buffer's order.
    Buffer m_buffer;
    long m_size = 0;
};

} // namespace

Bracket stagedCopies(Frame& frame, KernelInProgress* kernel) {
    const loop::Loop staged = frame.iteration.back().loop;
    Bracket shared;
    Bracket own;
    for (const loop::Staging& staging : staged.info().stagings) {
        const auto tiles = tilesOf(*frame.model, staged, staging, frame.iteration);
        for (const loop::Tile& tile : std::get<std::vector<loop::Tile>>(tiles))
            (staging.shared ? shared : own).nest(TileCopier(frame, tile, staging, kernel).code(frame));
    }
    if (shared.before.empty()) return own;
    // The first barrier waits for the last tile's readers, and for earlier writes to what is copied.
    Bracket all{{perform("__syncthreads")}, {}};
    all.nest(std::move(shared));
    all.before.push_back(perform("__syncthreads"));
    all.nest(std::move(own));
    return all;
}

bool hasBarriers(const isl::schedule_node& node) {
    return std::ranges::any_of(loop::loopsUnder(node), [](const loop::Loop& loop) {
        return std::ranges::any_of(loop.info().stagings, &loop::Staging::shared);
    });
}

} // namespace heddle::codegen
