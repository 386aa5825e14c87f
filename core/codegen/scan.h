#pragma once

#include "codegen/kernel_ir.h"
#include "loop/isl.h"

namespace heddle::codegen {

/// Some values of a loop's counter, and the code to run for each.
struct Piece {
    isl::set values;
    scalar::Block body;
};

struct ScanStyle {
    scalar::LoopHint hint = scalar::LoopHint::None;
    std::optional<int> blockAxis; ///< Deals the values out to the blocks along this axis.
    std::string spareName;        ///< Free for a loop variable other than the counter.
};

/// Loops that visit the values of disjoint pieces in ascending order. isl works out their bounds.
scalar::Block scan(const std::string& counter, const std::vector<Piece>& pieces, const isl::set& known,
                   const ScanStyle& style);

} // namespace heddle::codegen
