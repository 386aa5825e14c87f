#include "loop/footprint.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::loop {
namespace {

/// References that have to share a tile, or gain by it.
struct Group {
    Tile tile;
    bool boxed = false;

    isl::set touched() const { return tile.read.unite(tile.written).coalesce(); }

    void findBox() {
        const auto sides =
            std::ranges::all_of(tile.references, &Access::certain) ? fixedBox(touched()) : std::nullopt;
        boxed = sides.has_value();
        if (sides) tile.sides = *sides;
    }
};

std::optional<Group> merged(const Group& first, const Group& second) {
    if (first.touched().is_disjoint(second.touched())) return std::nullopt;
    Group both{{first.tile.references, first.tile.read.unite(second.tile.read).coalesce(),
                first.tile.written.unite(second.tile.written).coalesce()}};
    std::ranges::copy(second.tile.references, std::back_inserter(both.tile.references));
    both.findBox();
    const bool saves =
        both.boxed && volumeOf(both.tile.sides) <= volumeOf(first.tile.sides) + volumeOf(second.tile.sides);
    if (!saves && both.tile.written.is_empty()) return std::nullopt;
    return both;
}

void addGroup(std::vector<Group>& groups, const Group& group) {
    for (auto other = groups.begin(); other != groups.end(); ++other)
        if (const std::optional<Group> both = merged(*other, group)) {
            groups.erase(other);
            // What has grown may now overlap groups that it did not before.
            addGroup(groups, *both);
            return;
        }
    groups.push_back(group);
}

bool movesWith(const Tile& tile, const std::string& counter) {
    return std::ranges::any_of(
        tile.sides, [&](const Side& side) { return contains(parameterNames(side.first), counter); });
}

} // namespace

Iteration anyIterationOf(const Loop& loop) {
    Iteration iteration;
    for (const Loop& around : loopsAbove(loop.body()))
        iteration.push_back({around, fmt::format("@{}", iteration.size())});
    return iteration;
}

Iteration acrossThreads(Iteration iteration) {
    std::erase_if(iteration,
                  [](const BoundLoop& bound) { return bound.loop.info().kind == LoopKind::Thread; });
    return iteration;
}

isl::set instancesIn(const Iteration& iteration, const Statement& statement) {
    isl::set instances = statement.domain;
    for (const auto& [loop, counter] : iteration)
        instances = instances.intersect(loop.function(statement).bind(idOf(instances.ctx(), counter)));
    return instances;
}

std::optional<Side> fixedSide(const isl::set& elements, int dimension) {
    const isl::set values = projection(elements, dimension).detect_equalities().coalesce();
    if (values.is_empty()) return std::nullopt;
    isl_stride_info* spacing = isl_set_get_stride_info(values.get(), 0);
    const isl::val step = isl::manage(isl_stride_info_get_stride(spacing));
    const isl::aff phase = isl::manage(isl_stride_info_get_offset(spacing));
    isl_stride_info_free(spacing);

    const isl::aff position = values.space().identity_multi_aff_on_domain().at(0);
    const isl::set counted = values.preimage(isl::multi_aff(position.scale(step).add(phase)));
    const isl::fixed_box box = counted.simple_fixed_box_hull();
    if (!box.is_valid()) return std::nullopt;
    const isl::aff start = isl::manage(isl_aff_project_domain_on_params(phase.copy()));
    return Side{isl::pw_aff(box.offset().at(0).scale(step)).add(start), step.num_si(),
                box.size().at(0).num_si()};
}

std::optional<std::vector<Side>> fixedBox(const isl::set& elements) {
    std::vector<Side> sides;
    for (int dimension = 0; dimension < static_cast<int>(elements.tuple_dim()); ++dimension) {
        const std::optional<Side> side = fixedSide(elements, dimension);
        if (!side) return std::nullopt;
        sides.push_back(*side);
    }
    return sides;
}

long volumeOf(const std::vector<Side>& sides) {
    constexpr long tooMany = 1L << 31;
    long count = 1;
    for (const Side& side : sides) count = std::min(count * std::min(side.size, tooMany), tooMany);
    return count;
}

std::variant<std::vector<Tile>, std::string> tilesOf(const Model& model, const Loop& loop,
                                                     const Staging& staging, const Iteration& iteration) {
    const Iteration scope = staging.shared ? acrossThreads(iteration) : iteration;
    std::vector<Group> groups;
    for (const std::string& name : statementsUnder(loop.node())) {
        const Statement& statement = model.statement(name);
        const isl::set instances = instancesIn(scope, statement);
        for (const Access& access : statement.accesses) {
            if (access.array != staging.array) continue;
            const isl::set touched = instances.apply(access.relation).coalesce();
            const isl::set none = isl::set::empty(touched.space());
            Group group{{{&access}, access.writes ? none : touched, access.writes ? touched : none}};
            group.findBox();
            addGroup(groups, group);
        }
    }
    if (groups.empty()) return fmt::format("the loop does not use {}", staging.array);

    std::vector<Tile> tiles;
    for (const Group& group : groups)
        if (group.boxed) tiles.push_back(group.tile);
    if (tiles.empty())
        return fmt::format("the part of {} that one iteration uses has no fixed size, or depends on data. "
                           "Tiling the loops inside gives it a size",
                           staging.array);
    // A tile that stays put belongs to a loop further out, unless there is nothing else to stage.
    const auto moves = [&](const Tile& tile) { return movesWith(tile, iteration.back().counter); };
    if (std::ranges::any_of(tiles, moves)) std::erase_if(tiles, std::not_fn(moves));
    return tiles;
}

Motion motionOf(const Statement& statement, const Access& access, const Loop& loop) {
    const std::vector<Loop> around = loopsAround(loop.node().schedule(), statement.name);
    const auto depth = static_cast<int>(loopsAbove(loop.node()).size());
    const isl::map touched = iterationOf(statement, around).reverse().apply_range(access.relation);
    const isl::multi_aff same = touched.domain().space().identity_multi_aff_on_domain();
    const isl::map next = same.set_at(depth, same.at(depth).add_constant(1)).as_map();
    const isl::set steps = next.apply_domain(touched).apply_range(touched).deltas().project_out_all_params();
    if (steps.is_empty()) return {};

    Motion motion{Motion::Still};
    const auto rank = static_cast<int>(steps.tuple_dim());
    for (int dimension = 0; dimension < rank; ++dimension) {
        const isl::val least = steps.dim_min_val(dimension);
        const isl::val most = steps.dim_max_val(dimension);
        if (least.is_zero() && most.is_zero()) continue;
        const bool adjacent =
            motion.kind == Motion::Still && dimension == rank - 1 && least.ge(-1) && most.le(1);
        motion = {adjacent ? Motion::Contiguous : Motion::Scattered, dimension};
    }
    return motion;
}

} // namespace heddle::loop
