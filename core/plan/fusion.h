#pragma once

#include "plan/planner.h"

namespace heddle::plan {

/// Whether to fuse the nests of two statements.
struct FusionAdvice {
    Decision decision;                 ///< `Applied` means that it should be.
    std::optional<loop::Region> fused; ///< Set if so.
};

FusionAdvice adviseFusion(const loop::Region& region, const std::string& first, const std::string& second,
                          const Setting& setting);

} // namespace heddle::plan
