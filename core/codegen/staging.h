#pragma once

#include "codegen/temporaries.h"

namespace heddle::codegen {

/// The kernel that code is being generated for.
struct KernelInProgress {
    std::array<long, 3> block{1, 1, 1};
    /// Declared once at its top, however many versions of a loop use them.
    std::map<std::string, scalar::Declare> shared;

    long threads() const { return block[0] * block[1] * block[2]; }
};

/// The copies in and out for the stagings of the frame's innermost loop, whose buffers join the frame.
/// `kernel` is null on the CPU.
Bracket stagedCopies(Frame& frame, KernelInProgress* kernel);

/// Whether the loops at and below a node have barriers.
bool hasBarriers(const isl::schedule_node& node);

} // namespace heddle::codegen
