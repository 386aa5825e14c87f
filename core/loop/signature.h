#pragma once

#include "loop/region.h"

namespace heddle::loop {

/// One argument of the function that stands for a region.
struct Port {
    std::string variable;
    scalar::Type type = scalar::Type::I64; ///< Of the value, or of what the pointer points at.
    bool pointer = false;
};

/// The parameters by value, with integers as `long`; then the arrays; then the addresses of the parameters
/// that an array could overlap. No step changes it.
std::vector<Port> signatureOf(const Model& model);

} // namespace heddle::loop
