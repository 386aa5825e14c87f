#pragma once

#include "codegen/kernel_ir.h"
#include "loop/affine.h"
#include "loop/footprint.h"

namespace heddle::codegen {

/// Whether a set has only a few cases and divisions. Any other slows all that is done with it.

bool isSimple(const isl::set& set);

/// The set if it is simple, or else a simple one around it.
isl::set simplified(const isl::set& set);

/// One dimension of a buffer: subscript s lies `(s - first) / stride * pitch` elements in.
struct Axis {
    isl::pw_aff first;
    long stride = 1;
    scalar::ExprRef pitch; ///< Null if the buffer holds only one subscript of this dimension.
};

/// The axes of a box that is stored row by row.
std::vector<Axis> packedAxes(const std::vector<loop::Side>& sides);

/// What a staged copy holds.
struct Staged {
    loop::Tile tile;
    long depth = 0; ///< How many loops are around the copy.
};

/// Where the elements of an array are: the user's memory, a temporary's storage, or a staged tile.
struct Buffer {
    std::string array;
    std::string name;
    std::vector<Axis> axes;
    std::vector<std::size_t> order; ///< The dimension of each axis. Empty: as in the array.
    bool plainVariable = false;
    std::optional<Staged> staged;
};

/// What is in scope, and what is known, at one point of the generated code.
struct Frame {
    const loop::Model* model = nullptr;
    loop::Iteration iteration;
    isl::set known;              ///< Holds of the parameters and the counters.
    std::vector<Buffer> buffers; ///< Innermost last.
    std::set<std::string> names;
    loop::Names symbols; ///< Further integer variables that subscripts may use.

    /// Brings a new name into scope, as near to `wanted` as it can.
    std::string declare(const std::string& wanted);

    /// Adds to what is known.
    void learn(const isl::set& fact);

    loop::AffineReader reader() const;

    /// Where a reference finds an array. With no reference: the array itself, not a staged copy.
    const Buffer& bufferFor(const std::string& array, const scalar::Expr* reference = nullptr) const;
    scalar::ExprRef element(const Buffer& buffer, const std::vector<scalar::ExprRef>& subscripts) const;

    /// What `body` gives, run only where `condition` holds. Nothing if it never does.
    scalar::Block onlyIf(const isl::set& condition, const std::function<scalar::Block(Frame)>& body) const;
};

/// The frame at the start of a region, with the user's arrays in scope.
Frame entryFrame(const loop::Model& model);

} // namespace heddle::codegen
