#pragma once

#include <string>

namespace heddle {

/// `wanted`, or else the first of `wanted_2`, `wanted_3`, … that is not taken.
template <class IsTaken>
std::string freshName(const std::string& wanted, const IsTaken& isTaken) {
    std::string name = wanted;
    for (int suffix = 2; isTaken(name); ++suffix) name = wanted + '_' + std::to_string(suffix);
    return name;
}

} // namespace heddle
