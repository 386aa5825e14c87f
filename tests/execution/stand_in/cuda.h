#pragma once

#include <string>
#include <vector>

/// A libcuda.so.1 with no GPU behind it. It refuses what the driver's documentation forbids, and knows one
/// kernel, `twice(int n, const double* x, double* y)`. Each launch takes exactly a millisecond, and each copy
/// a second.
namespace stand_in {

struct Control {
    std::vector<std::string> calls;
    int failingCall = -1; ///< The call with this index in `calls` returns an error.
    int liveHandles = 0;  ///< Context references, modules, events and allocations.
};

Control& control();

} // namespace stand_in
