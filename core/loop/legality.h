#pragma once

#include "loop/region.h"
#include "recipe/decision.h"

namespace heddle::loop {

/// Why running the region in its present order could change a result, or could not be done at all. This is
/// the one judge of every step. The reason is a clause, to follow "Cannot …: ". Nests that are the same in
/// `sound`, which has no fault, are not judged again.
std::optional<Refusal> findFault(const Region& region, const Region& sound);

/// Only the first of those questions: is every dependence kept?
std::optional<Refusal> findBrokenDependence(const Region& region);

} // namespace heddle::loop
