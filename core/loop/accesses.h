#pragma once

#include "loop/affine.h"
#include "loop/region.h"

namespace heddle::loop {

/// Reads expressions in which the model's parameters and the given counters are the symbols.
AffineReader readerFor(const Model& model, std::vector<std::string> counters);

/// Finds the statement's accesses from its body. A subscript that depends on data may be anything within
/// the array's declared extent. Throws `Error` if there is no such extent.
std::vector<Access> accessesOf(const Model& model, const Statement& statement);

/// The parameter values at which a subscript of the statement wraps, or leaves an inner extent and so
/// reaches into another row, or under a test of data might leave the declared array.
isl::set strayParameters(const Model& model, const Statement& statement);

} // namespace heddle::loop
