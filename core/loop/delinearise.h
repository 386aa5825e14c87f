#pragma once

#include "loop/region.h"

namespace heddle::loop {

/// Recovers dimensions from subscripts such as `a[i * n + j]`, which are not affine: the array becomes
/// `a[][n]`, and the reference `a[i][j]`. The address is the same whatever the values. That `j` stays
/// within its row is then an assumption like any other. Arrays that fit no such shape are left alone.
void delinearise(Model& model);

} // namespace heddle::loop
