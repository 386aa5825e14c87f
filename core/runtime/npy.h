#pragma once

#include "scalar/type.h"

#include <cstddef>
#include <string>
#include <vector>

namespace heddle::runtime {

/// The elements of a NumPy `.npy` file, which must be of the given type, little-endian and in C order.
/// Throws `Error` otherwise.
std::vector<std::byte> readNpy(const std::string& path, scalar::Type type);

} // namespace heddle::runtime
