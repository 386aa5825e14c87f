#include "loop/counter_exits.h"

#include <algorithm>

namespace heddle::loop {
namespace {

void findFreeUses(const scalar::Block& block, const Names& bound, std::set<std::string>& used) {
    for (const scalar::Stmt& stmt : block) {
        const auto* loop = stmt.as<scalar::For>();
        Names inside = bound;
        if (loop) inside.push_back(loop->counter);
        for (const scalar::ExprRef& expr : expressionsOf(stmt))
            for (const std::string& name : namesIn(expr))
                if (!contains(loop && expr == loop->first ? bound : inside, name)) used.insert(name);
        for (const scalar::Block* inner : blocksOf(stmt)) findFreeUses(*inner, inside, used);
    }
}

} // namespace

isl::pw_aff lastValue(const std::vector<LoopEnd>& ends) {
    const isl::ctx context = ends.at(0).value.ctx();
    std::size_t depth = 0;
    for (const LoopEnd& end : ends) depth = std::max(depth, end.time.size());
    Names coordinates;
    for (std::size_t at = 0; at <= depth; ++at) coordinates.push_back('#' + std::to_string(at));

    isl::set all;
    for (const LoopEnd& end : ends) {
        std::vector<isl::pw_aff> values = end.time;
        values.resize(depth, constant(context, 0));
        values.push_back(end.value);
        isl::set points = end.reached;
        for (std::size_t at = 0; at <= depth; ++at)
            points = points.intersect(symbol(context, coordinates[at]).eq_set(values[at]));
        points = withoutParameters(points, end.counters).unbind_params(tupleOf(context, "", coordinates));
        all = all.is_null() ? points : all.unite(points);
    }
    return all.lexmax_pw_multi_aff().at(static_cast<int>(depth)).coalesce();
}

std::set<std::string> countersUsedAsData(const scalar::Block& code) {
    std::set<std::string> used;
    findFreeUses(code, {}, used);
    std::set<std::string> counters;
    forEachStmt(code, [&](const scalar::Stmt& stmt) {
        const auto* loop = stmt.as<scalar::For>();
        if (loop && !loop->declaresCounter && used.contains(loop->counter)) counters.insert(loop->counter);
    });
    return counters;
}

} // namespace heddle::loop
