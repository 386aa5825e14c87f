#include "loop/loop_bounds.h"

#include <algorithm>

namespace heddle::loop {
namespace {

/// Whether a `break` or `continue` belongs to the loop whose body this is.
bool jumps(const scalar::Block& body) {
    return std::ranges::any_of(body, [](const scalar::Stmt& stmt) {
        if (stmt.as<scalar::For>() || stmt.as<scalar::While>()) return false;
        return stmt.as<scalar::Jump>() ||
               std::ranges::any_of(blocksOf(stmt), [](const scalar::Block* inner) { return jumps(*inner); });
    });
}

} // namespace

std::optional<LoopBounds> boundsOf(const scalar::For& loop, const isl::set& reached,
                                   const AffineReader& reader) {
    if (jumps(loop.body) || assignedIn(loop.body).contains(loop.counter) ||
        namesIn(loop.first).contains(loop.counter))
        return std::nullopt;
    const auto first = reader.value(loop.first);
    const auto condition = reader.condition(loop.condition);
    const auto stepValue = reader.value(loop.step);
    const long step = stepValue ? constantValue(stepValue->value).value_or(0) : 0;
    if (!first || !condition || step == 0) return std::nullopt;

    const isl::ctx context = reached.ctx();
    const isl::pw_aff counter = symbol(context, loop.counter);
    const auto upTo = [&](const isl::pw_aff& a, const isl::pw_aff& b) {
        return step > 0 ? a.le_set(b) : a.ge_set(b);
    };
    const isl::set visited =
        reached.intersect(upTo(first->value, counter))
            .intersect(counter.sub(first->value).mod(std::abs(step)).eq_set(constant(context, 0)));
    const isl::multi_id tuple = tupleOf(context, "", {loop.counter});
    const isl::set stops = visited.subtract(condition->value).unbind_params(tuple).coalesce();
    if (stops.is_empty()) return std::nullopt;

    LoopBounds bounds;
    bounds.descends = step < 0;
    bounds.exitValue = step > 0 ? lowest(stops, 0) : highest(stops, 0);
    const isl::set tested = visited.intersect(upTo(counter, bounds.exitValue));
    // A condition that never holds again once it has failed describes the iterations more simply.
    const isl::set holding = visited.intersect(condition->value);
    bounds.iterations = (holding.is_subset(tested) ? holding : tested.intersect(condition->value)).coalesce();
    // A loop that never stops, as `i != n` may, can only have wrapped.
    bounds.wraps = first->wraps.intersect(reached)
                       .unite(withoutParameters(condition->wraps.intersect(tested), {loop.counter}))
                       .unite(reached.subtract(stops.params()));
    if (loop.type != scalar::Type::I32)
        bounds.wraps = bounds.wraps.unite(outsideRange(bounds.exitValue, loop.type));
    return bounds;
}

} // namespace heddle::loop
