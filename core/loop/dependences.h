#pragma once

#include "loop/tree.h"

namespace heddle::loop {

using Dependences = std::vector<Dependence>;

/// Every pair of instances that conflict on `array`, in source order. Exact where the accesses are.
Dependences dependencesOn(const Model& model, const std::string& array);

/// Where the values of one array go.
struct ValueFlow {
    isl::union_map flow;      ///< From a write to the reads that may see its value.
    isl::union_map fromEntry; ///< The reads that may see the value from before the region.
    isl::union_set toExit;    ///< The writes whose value may outlive the region.
};
ValueFlow valueFlow(const Model& model, const std::string& array);

/// A loop's part of each dependence: the pairs whose source's iteration compares so with the sink's.
Dependences where(const Model& model, const Dependences& dependences, const Loop& loop, Order order);

/// The dependences with both ends among `statements`.
Dependences among(const Dependences& dependences, const Names& statements);

/// The dependences between statements below `node` that no loop above it carries.
Dependences pendingAt(const Model& model, const isl::schedule_node& node);

/// Of those, only each instance's nearest conflicts. The others follow from these.
isl::union_map nearestPendingAt(const Model& model, const isl::schedule_node& node);

/// The dependences from one iteration of the loop to a later one.
Dependences carriedBy(const Model& model, const Loop& loop);

bool isParallel(const Model& model, const Loop& loop);

/// Orders `items`, each a set of statements, into the smallest groups that no dependence runs backwards
/// between. Keeps the given order where it can.
std::vector<Names> orderedGroups(const std::vector<Names>& items, const Dependences& dependences);

} // namespace heddle::loop
