#include "cost/locality.h"

#include "loop/footprint.h"

#include <algorithm>
#include <array>

namespace heddle::cost {

using loop::Loop;
using loop::Motion;

namespace {

// Below this, a tile is mostly padding.
constexpr double shortestTiledLoop = 8;

/// How each access of a statement moves along one loop.
struct Walk {
    std::string counter;
    double trips = 0;
    std::vector<Motion::Kind> motions;
};

/// The arrays read at a place that stays put along one loop and moves along another.
loop::Names reusedAlong(const loop::Statement& statement, const Walk& still, const Walk& moving,
                        const Walk& summed) {
    loop::Names arrays;
    for (std::size_t at = 0; at < statement.accesses.size(); ++at)
        if (still.motions[at] == Motion::Still && moving.motions[at] != Motion::Still &&
            summed.motions[at] != Motion::Still && !loop::contains(arrays, statement.accesses[at].array))
            arrays.push_back(statement.accesses[at].array);
    return arrays;
}

/// A scalar, or a private one that only these statements use and that so is never expanded.
bool staysInRegisters(const loop::Model& model, const std::string& name, const loop::Names& statements) {
    const loop::Array& array = model.arrays.at(name);
    if (!array.temporary) return array.extents.empty();
    return std::ranges::all_of(array.extents, std::logical_not()) &&
           std::ranges::all_of(model.usersOf(name),
                               [&](const std::string& user) { return loop::contains(statements, user); });
}

/// For one array, the iterations of the loop that touch each element.
isl::map iterationsTouching(const loop::Model& model, const Loop& loop, const std::string& array) {
    isl::map all;
    for (const std::string& name : loop::statementsUnder(loop.node())) {
        const loop::Statement& statement = model.statement(name);
        for (const loop::Access& access : statement.accesses) {
            if (access.array != array) continue;
            const isl::map one = access.relation.reverse().apply_range(iterationOf(statement, {loop}));
            all = all.is_null() ? one : all.unite(one).coalesce();
        }
    }
    return all;
}

} // namespace

Strides stridesAlong(const loop::Model& model, const Loop& loop, const Sizes& sizes) {
    std::array<double, 3> weights{};
    const loop::Names inside = loop::statementsUnder(loop.node());
    for (const std::string& name : inside) {
        const loop::Statement& statement = model.statement(name);
        const double runs = std::max(1.0, pointsIn(statement.domain, sizes));
        for (const loop::Access& access : statement.accesses) {
            if (staysInRegisters(model, access.array, inside)) continue;
            weights.at(motionOf(statement, access, loop).kind) += access.writes ? 2 * runs : runs;
        }
    }
    const double total = std::max(1.0, weights[0] + weights[1] + weights[2]);
    return {weights[Motion::Still] / total, weights[Motion::Contiguous] / total,
            weights[Motion::Scattered] / total};
}

std::optional<Contraction> contractionOf(const loop::Model& model, const std::string& name,
                                         const Loop& outermost, const Sizes& sizes) {
    const loop::Statement& statement = model.statement(name);
    std::vector<Loop> loops = loop::loopsAround(outermost.node().schedule(), name);
    loops.erase(loops.begin(), std::ranges::find(loops, outermost));
    const auto& accesses = statement.accesses;
    if (loops.size() < 3 || !std::ranges::all_of(accesses, &loop::Access::certain) ||
        std::ranges::count(accesses, true, &loop::Access::writes) != 1)
        return std::nullopt;
    const auto write =
        static_cast<std::size_t>(std::ranges::find(accesses, true, &loop::Access::writes) - accesses.begin());

    std::vector<Walk> kept;
    std::vector<Walk> summed;
    for (const Loop& loop : loops) {
        const bool sums = motionOf(statement, accesses[write], loop).kind == Motion::Still;
        (sums ? summed : kept).push_back({loop.info().names.at(name)});
    }
    if (summed.empty() || kept.size() < 2) return std::nullopt;
    for (const Loop& loop : loops)
        for (std::vector<Walk>* walks : {&kept, &summed})
            for (Walk& walk : *walks) {
                if (walk.counter != loop.info().names.at(name)) continue;
                walk.trips = pointsIn(iterationOf(statement, {loop}).range(), sizes);
                for (const loop::Access& access : accesses)
                    walk.motions.push_back(motionOf(statement, access, loop).kind);
            }

    const auto column = std::ranges::find_if(
        kept, [&](const Walk& walk) { return walk.motions[write] == Motion::Contiguous; });
    if (column == kept.end() || column->trips < shortestTiledLoop) return std::nullopt;
    const Walk& deepest = *std::ranges::max_element(summed, {}, &Walk::trips);
    for (auto row = kept.rbegin(); row != kept.rend(); ++row) {
        Contraction found{name,
                          row->counter,
                          column->counter,
                          {},
                          {},
                          accesses[write].array,
                          reusedAlong(statement, *column, *row, deepest),
                          reusedAlong(statement, *row, *column, deepest)};
        if (found.perRow.empty() || found.perColumn.empty() || row->trips < shortestTiledLoop) continue;
        for (const Walk& walk : summed) found.summed.push_back(walk.counter);
        for (const Walk& walk : kept)
            if (walk.counter != found.row && walk.counter != found.column)
                found.batch.push_back(walk.counter);
        return found;
    }
    return std::nullopt;
}

std::optional<Contraction> contractionIn(const loop::Model& model, const Loop& loop, const Sizes& sizes) {
    for (const std::string& name : loop::statementsUnder(loop.node()))
        if (std::optional<Contraction> found = contractionOf(model, name, loop, sizes)) return found;
    return std::nullopt;
}

SharedData reuseBetween(const loop::Model& model, const Loop& first, const Loop& second, const Sizes& sizes) {
    const isl::map nearby(first.node().ctx(), "{ [a] -> [b] : -4 <= a - b <= 4 }");
    SharedData reused;
    const SharedData shared =
        sharedData(model, loop::statementsUnder(first.node()), loop::statementsUnder(second.node()), sizes);
    for (const std::string& array : shared.arrays) {
        const isl::map early = iterationsTouching(model, first, array);
        const isl::map late = iterationsTouching(model, second, array);
        const isl::set both = atSizes(early.domain().intersect(late.domain()), sizes);
        if (!both.is_subset(atSizes(early.apply_range(nearby).intersect(late).domain(), sizes))) continue;
        reused.arrays.push_back(array);
        reused.bytes += pointsIn(both, sizes) * byteSize(model.arrays.at(array).type);
    }
    reused.written = shared.written;
    return reused;
}

} // namespace heddle::cost
