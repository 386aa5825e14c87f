#include "cost/estimates.h"

namespace heddle::cost {
namespace {

struct Touched {
    isl::set elements;
    bool written = false;
};

std::map<std::string, Touched> touchedBy(const loop::Model& model, const loop::Names& statements,
                                         const Sizes& sizes) {
    std::map<std::string, Touched> arrays;
    for (const std::string& name : statements)
        for (const loop::Access& access : model.statement(name).accesses) {
            Touched& touched = arrays[access.array];
            const isl::set elements = access.relation.range();
            touched.elements = touched.elements.is_null() ? elements : touched.elements.unite(elements);
            touched.written = touched.written || access.writes;
        }
    for (auto& [array, touched] : arrays) touched.elements = atSizes(touched.elements, sizes).coalesce();
    return arrays;
}

} // namespace

isl::set atSizes(const isl::set& set, const Sizes& sizes) {
    isl_set* fixed = set.copy();
    for (int at = 0; at < isl_set_dim(set.get(), isl_dim_param); ++at)
        if (const auto size = sizes.find(isl_set_get_dim_name(set.get(), isl_dim_param, at));
            size != sizes.end())
            fixed = isl_set_fix_val(fixed, isl_dim_param, at, isl::val(set.ctx(), size->second).release());
    return isl::manage(fixed).project_out_all_params();
}

double pointsIn(const isl::set& set, const Sizes& sizes) {
    const isl::set fixed = atSizes(set, sizes);
    if (fixed.is_empty()) return 0;
    double points = 1;
    for (int at = 0; at < static_cast<int>(fixed.tuple_dim()); ++at)
        points *= isl_val_get_d(fixed.dim_max_val(at).sub(fixed.dim_min_val(at)).get()) + 1;
    return points;
}

double instancesOf(const loop::Model& model, const loop::Names& statements, const Sizes& sizes) {
    double instances = 0;
    for (const std::string& name : statements) instances += pointsIn(model.statement(name).domain, sizes);
    return instances;
}

double tripsOf(const loop::Model& model, const loop::Loop& loop, const Sizes& sizes) {
    double trips = 0;
    for (const std::string& name : loop::statementsUnder(loop.node()))
        trips = std::max(trips, pointsIn(iterationOf(model.statement(name), {loop}).range(), sizes));
    return trips;
}

double workPerEntry(const loop::Model& model, const loop::Loop& loop, const Sizes& sizes) {
    const std::vector<loop::Loop> above = loop::loopsAbove(loop.node());
    double work = 0;
    for (const std::string& name : loop::statementsUnder(loop.node())) {
        const loop::Statement& statement = model.statement(name);
        const double entries = pointsIn(iterationOf(statement, above).range(), sizes);
        work += pointsIn(statement.domain, sizes) / std::max(entries, 1.0);
    }
    return work;
}

SharedData sharedData(const loop::Model& model, const loop::Names& first, const loop::Names& second,
                      const Sizes& sizes) {
    const std::map<std::string, Touched> others = touchedBy(model, second, sizes);
    SharedData shared;
    for (const auto& [array, touched] : touchedBy(model, first, sizes)) {
        const auto other = others.find(array);
        if (other == others.end()) continue;
        const double elements = pointsIn(touched.elements.intersect(other->second.elements), sizes);
        if (elements == 0) continue;
        shared.arrays.push_back(array);
        shared.bytes += elements * byteSize(model.arrays.at(array).type);
        shared.written = shared.written || touched.written || other->second.written;
    }
    return shared;
}

double bytesOf(const loop::Model& model, const loop::Array& array, const Sizes& sizes) {
    return pointsIn(model.footprint(array), sizes) * byteSize(array.type);
}

} // namespace heddle::cost
