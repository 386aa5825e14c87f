#pragma once

#include "loop/tree.h"

namespace heddle::loop {

/// The end of one loop. Everything here has the counters around it as parameters.
struct LoopEnd {
    Names counters;
    isl::set reached;
    std::vector<isl::pw_aff> time; ///< Orders all points of the region lexicographically.
    isl::pw_aff value;             ///< Of the loop's counter.
};

/// The counter's value at whichever end comes last.
isl::pw_aff lastValue(const std::vector<LoopEnd>& ends);

/// The counters that `code` declares apart from their loops and also uses outside them, as in
/// `for (k = 0; k < n && a[k]; k++); b = k;`. They are ordinary variables, and their loops are not affine.
std::set<std::string> countersUsedAsData(const scalar::Block& code);

} // namespace heddle::loop
