#pragma once

#include "cost/locality.h"
#include "plan/planner.h"

/// What the CPU's and the GPU's plans share.
namespace heddle::plan {

/// A loop of a perfect nest.
struct Candidate {
    LoopName name;
    double trips = 0;
    cost::Strides strides;
    bool free = false; ///< No dependence within the nest crosses it, so it is parallel wherever it stands.
};

/// The perfect nest that starts at a loop, outermost first.
std::vector<Candidate> survey(const Planner& planner, const LoopName& outermost);

/// Puts the loops, which are a perfect nest, in this order. True if they then are.
bool putInOrder(Planner& planner, const std::vector<LoopName>& order, const std::string& reason);

/// The contraction that is all of a perfect nest.
std::optional<cost::Contraction> soleContraction(const Planner& planner, const LoopName& outermost);

/// A contraction's loops by name.
std::vector<LoopName> loopsNamed(const cost::Contraction& contraction, const loop::Names& counters);

} // namespace heddle::plan
