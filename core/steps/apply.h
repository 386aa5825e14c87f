#pragma once

#include "steps/step_kind.h"

#include <variant>

namespace heddle::steps {

using Outcome = std::variant<loop::Region, Refusal>;

/// Applies a step and judges the result. Throws `Error` if the step is malformed or names nothing.
Outcome apply(const loop::Region& region, const Step& step, Target target);

/// Applies the steps in turn, up to the first refusal.
Outcome apply(loop::Region region, const Recipe& recipe, Target target);

/// Adds to a refusal of `step` the steps that would work in its place, if it finds any.
void addRemedy(Refusal& refusal, const loop::Region& region, const Step& step, Target target);

/// Which region a step is about, going by the first statement that it names, or else the last use of its
/// array.
std::size_t regionOf(const std::vector<loop::Region>& regions, const Step& step);

/// The record of a step and its fate.
Decision decisionOn(const Step& step, Verdict verdict, const Refusal& why);

} // namespace heddle::steps
