#include "codegen/full_tiles.h"

#include <algorithm>

namespace heddle::codegen {

using loop::LoopKind;

bool hasFixedBounds(const loop::Loop& loop) {
    constexpr long longestFixedVector = 64;
    const loop::LoopInfo& info = loop.info();
    return info.extent > 0 && (info.kind == LoopKind::Unrolled ||
                               (info.kind == LoopKind::Vector && info.extent <= longestFixedVector));
}

std::optional<isl::set> whereTilesAreFull(const Frame& frame) {
    const loop::Loop& current = frame.iteration.back().loop;
    std::optional<isl::set> full;
    for (const std::string& name : loop::statementsUnder(current.node())) {
        const loop::Statement& statement = frame.model->statement(name);
        std::vector<loop::Loop> inner = loop::loopsAround(current.node().schedule(), name);
        inner.erase(inner.begin(), inner.begin() + std::ssize(frame.iteration));
        if (std::ranges::none_of(inner, hasFixedBounds)) continue;

        const isl::set points = instancesIn(frame.iteration, statement)
                                    .apply(iterationOf(statement, inner))
                                    .intersect_params(frame.known);
        isl::set padded = points;
        isl::set box = isl::set::universe(points.space());
        std::vector<int> fixed;
        for (int at = 0; at < std::ssize(inner); ++at) {
            const loop::Loop& loop = inner[static_cast<std::size_t>(at)];
            if (!hasFixedBounds(loop) && loop.info().kind != LoopKind::Thread) continue;
            fixed.push_back(at);
            padded = loop::eliminate(padded, at, 1);
            box = isl::manage(isl_set_lower_bound_si(box.release(), isl_dim_set, at, 0));
            box = isl::manage(isl_set_upper_bound_si(box.release(), isl_dim_set, at,
                                                     static_cast<int>(loop.info().extent) - 1));
        }
        isl::set ragged = padded.intersect(box).subtract(points).coalesce();
        if (ragged.is_empty()) continue;
        for (const int at : fixed) ragged = loop::eliminate(ragged, at, 1);
        const isl::set whole = padded.subtract(ragged).params().coalesce();
        if (!whole.is_disjoint(ragged.params())) return std::nullopt;
        full = full ? full->intersect(whole) : whole;
    }
    return full;
}

} // namespace heddle::codegen
