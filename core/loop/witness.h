#pragma once

#include "loop/region.h"
#include "recipe/decision.h"

namespace heddle::loop {

/// The earliest pair of a dependence, at small sizes.
Witness witnessOf(const Model& model, const Dependence& dependence);

/// "S1 at i=0 reads B[1] (line 9), which S0 writes", followed by `when` and S0's place.
std::string describe(const Witness& witness, std::string_view when);

} // namespace heddle::loop
