#include "loop/region.h"

#include "loop/affine.h"

#include <algorithm>

namespace heddle::loop {

const Statement* Model::find(const std::string& name) const {
    const auto found = std::ranges::find(statements, name, &Statement::name);
    return found == statements.end() ? nullptr : &*found;
}

const Statement& Model::statement(const std::string& name) const {
    const Statement* found = find(name);
    if (!found) throw CompilerBug("no statement " + name);
    return *found;
}

std::vector<std::string> Model::usersOf(const std::string& array) const {
    std::vector<std::string> users;
    for (const Statement& statement : statements)
        if (std::ranges::count(statement.accesses, array, &Access::array) != 0)
            users.push_back(statement.name);
    return users;
}

bool Model::usesName(const std::string& name) const {
    return arrays.contains(name) || std::ranges::count(parameters, name, &Parameter::name) != 0 ||
           std::ranges::any_of(statements, [&](const Statement& statement) {
               return std::ranges::count(statement.counters, name) != 0 ||
                      declaredIn(statement.body).contains(name);
           });
}

isl::set Model::representable() const {
    isl::set all = anyParameters(context);
    for (const Parameter& parameter : parameters)
        if (!isFloat(parameter.type))
            all = all.subtract(outsideRange(symbol(context, parameter.name), parameter.type));
    return all;
}

isl::set Model::assumed() const {
    isl::set all = anyParameters(context);
    for (const Assumption& assumption : assumptions) all = all.subtract(assumption.fails);
    return all.coalesce();
}

isl::set Model::footprint(const Array& array, bool writtenOnly) const {
    isl::set elements = isl::set::empty(spaceOf(context, array));
    for (const Statement& statement : statements)
        for (const Access& access : statement.accesses)
            if (access.array == array.name && (access.writes || !writtenOnly))
                elements = elements.unite(access.relation.range()).coalesce();
    return elements;
}

isl::space spaceOf(isl::ctx context, const Array& array) {
    return isl::space::unit(context).add_named_tuple(idOf(context, array.name),
                                                     static_cast<unsigned>(array.extents.size()));
}

} // namespace heddle::loop
