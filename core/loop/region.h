#pragma once

#include "loop/isl.h"
#include "scalar/stmt.h"

#include <map>

namespace heddle::loop {

/// An array, or a scalar that the region writes, which has no extents.
struct Array {
    std::string name;
    scalar::Type type = scalar::Type::F64;
    /// Row-major, in terms of the region's parameters. The first is null if the source does not say.
    /// Those of a temporary's leading subscripts are null too: code generation finds them.
    std::vector<scalar::ExprRef> extents;
    /// Made by the region and gone after it. It has a leading subscript for each loop that it is private
    /// to, and code generation keeps only as much of it as is in use at one time.
    bool temporary = false;
    bool readAfterwards = true;
    /// A local variable, which nothing else can point into.
    bool unaliased = false;
};

/// A scalar that the region only reads.
struct Parameter {
    std::string name;
    scalar::Type type = scalar::Type::I32;
    bool unaliased = true;
};

/// One array reference of a statement.
struct Access {
    std::string array;
    scalar::ExprRef reference; ///< The `Load` in the statement's body.
    isl::map relation;         ///< From each instance to the elements that it may touch.
    bool writes = false;
    bool certain = true; ///< Each instance in the relation does touch its one element.
};

/// Sequential scalar code, run once for each point of its domain.
struct Statement {
    std::string name;
    std::vector<std::string> counters;
    isl::set domain;
    scalar::Block body;
    Span where;
    std::vector<Access> accesses;
    /// Statements with the same number stand next to each other in one source loop.
    int group = 0;
    bool added = false; ///< By a step.
};

/// Pairs of instances that touch one element of an array, at least one of them writing it.
struct Dependence {
    std::string source; ///< The statement that the source code runs first.
    std::string sink;
    std::string array;
    isl::map relation;
};

/// What the model rests on and the source does not promise. Generated code tests it.
struct Assumption {
    isl::set fails;
    std::string description; ///< Of its failure.
};

/// The value in which the loops leave a counter that is read afterwards.
struct CounterExit {
    std::string counter;
    isl::pw_aff value; ///< Not defined where no loop is reached.
};

/// What a region computes, whatever the order. Only data steps change it.
struct Model {
    isl::ctx context = nullptr;
    std::vector<Parameter> parameters;
    std::map<std::string, Array> arrays;
    std::vector<Statement> statements; ///< In source order.
    isl::schedule sourceOrder;
    std::vector<Dependence> dependences;
    std::vector<Assumption> assumptions;
    std::vector<CounterExit> counterExits;

    const Statement* find(const std::string& name) const;
    const Statement& statement(const std::string& name) const;
    /// The statements that touch an array.
    std::vector<std::string> usersOf(const std::string& array) const;

    /// Whether any variable, array or counter has the name.
    bool usesName(const std::string& name) const;

    /// The parameter values that the parameters' types can hold.
    isl::set representable() const;

    /// The parameter values at which all assumptions hold.
    isl::set assumed() const;

    /// The elements of an array that the region may read or write, or only those it may write.
    isl::set footprint(const Array& array, bool writtenOnly = false) const;
};

/// A model with the order to run it in. The tree leaves domains to the statements; see `tree.h`.
struct Region {
    std::shared_ptr<const Model> model;
    isl::schedule schedule;
};

/// The space of an array's elements.
isl::space spaceOf(isl::ctx context, const Array& array);

} // namespace heddle::loop
