#pragma once

#include "snapshot/snapshot.h"

#include <string>

/// Generated code as the compilers see it, under the flags that it is run with. Each throws `Error`.
namespace heddle::runtime {

Listing llvmListing(const std::string& c, bool exact);
Listing assemblyListing(const std::string& c, bool exact);

/// Compiled by NVRTC for the GPU that is present, else for sm_90.
Listing ptxListing(const std::string& cuda, bool exact);

} // namespace heddle::runtime
