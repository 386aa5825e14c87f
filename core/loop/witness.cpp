#include "loop/witness.h"

#include <fmt/format.h>

namespace heddle::loop {
namespace {

std::vector<long> coordinatesOf(const isl::set& point) {
    const isl::multi_val values = point.sample_point().multi_val();
    std::vector<long> coordinates;
    coordinates.reserve(values.size());
    for (int at = 0; at < static_cast<int>(values.size()); ++at)
        coordinates.push_back(values.at(at).num_si());
    return coordinates;
}

/// Fixes each parameter in turn, at the least value from 0 up that leaves a pair, or else at any.
isl::set atSmallSizes(isl::set pairs, Witness& witness) {
    const isl::ctx context = pairs.ctx();
    for (const std::string& name : parameterNames(pairs)) {
        const isl::set sizes = pairs.params();
        const isl::set natural = sizes.intersect(symbol(context, name).ge_set(constant(context, 0)));
        const auto valuesIn = [&](const isl::set& set) {
            return set.unbind_params(tupleOf(context, "", {name})).project_out_all_params();
        };
        const long size = coordinatesOf(natural.is_empty() ? valuesIn(sizes) : valuesIn(natural).lexmin())[0];
        pairs = pairs.intersect_params(symbol(context, name).eq_set(constant(context, size)));
        witness.sizeNames.push_back(name);
        witness.sizes.push_back(size);
    }
    return pairs;
}

std::string place(const Touch& touch) {
    std::vector<std::string> values;
    values.reserve(touch.counters.size());
    for (std::size_t at = 0; at < touch.counters.size(); ++at)
        values.push_back(fmt::format("{}={}", touch.counters[at], touch.iteration[at]));
    return values.empty() ? "" : fmt::format(" at {}", fmt::join(values, ", "));
}

} // namespace

Witness witnessOf(const Model& model, const Dependence& dependence) {
    Witness witness;
    const isl::map pair = atSmallSizes(dependence.relation.wrap(), witness).lexmin().unwrap();
    const Statement& source = model.statement(dependence.source);
    const Statement& sink = model.statement(dependence.sink);
    // A read after a write explains the most, so other kinds stand only until one is found.
    for (const Access& first : source.accesses)
        for (const Access& second : sink.accesses) {
            if (first.array != dependence.array || second.array != dependence.array) continue;
            if (!first.writes && !second.writes) continue;
            const isl::set common =
                pair.domain().apply(first.relation).intersect(pair.range().apply(second.relation));
            if (common.is_empty()) continue;
            witness.first = {source.name, source.counters, coordinatesOf(pair.domain()), first.writes,
                             first.reference->origin};
            witness.second = {sink.name, sink.counters, coordinatesOf(pair.range()), second.writes,
                              second.reference->origin};
            witness.element = dependence.array;
            for (const long subscript : coordinatesOf(common))
                witness.element += fmt::format("[{}]", subscript);
            if (!second.writes) return witness;
        }
    invariant(!witness.element.empty(), "a dependence to come from two accesses");
    return witness;
}

std::string describe(const Witness& witness, std::string_view when) {
    const auto verb = [](const Touch& touch) { return touch.writes ? "writes" : "reads"; };
    const Touch& first = witness.first;
    const Touch& second = witness.second;
    return fmt::format("{}{} {} {} (line {}), which {} {} {}{}{} (line {})", second.statement, place(second),
                       verb(second), witness.element, second.where.line, first.statement, verb(first), when,
                       first.counters.empty() ? "" : ",", place(first), first.where.line);
}

} // namespace heddle::loop
