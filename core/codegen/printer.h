#pragma once

#include "codegen/kernel_ir.h"
#include "scalar/print.h"
#include "snapshot/snapshot.h"

namespace heddle::codegen {

/// The module's host functions as a C file, or its kernels as a CUDA file. Either stands on its own.
Listing print(const Module& module, scalar::Dialect dialect);

} // namespace heddle::codegen
