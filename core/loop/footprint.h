#pragma once

#include "loop/tree.h"

/// The parts of arrays that one iteration of a loop uses.
namespace heddle::loop {

/// A loop with the name of the isl parameter that stands for its counter.
struct BoundLoop {
    Loop loop;
    std::string counter;
};

/// One iteration of some loops, outermost first.
using Iteration = std::vector<BoundLoop>;

/// An iteration of `loop` and all around it, with made-up parameter names.
Iteration anyIterationOf(const Loop& loop);

/// The same iteration, but of every thread in a block.
Iteration acrossThreads(Iteration iteration);

/// The instances of a statement that the iteration runs.
isl::set instancesIn(const Iteration& iteration, const Statement& statement);

/// The subscripts `first + stride * k` for k in [0, size).
struct Side {
    isl::pw_aff first;
    long stride = 1;
    long size = 0;
};

/// The range of one dimension, if it has a size that does not depend on the parameters.
std::optional<Side> fixedSide(const isl::set& elements, int dimension);

/// A side for every dimension, if each has one.
std::optional<std::vector<Side>> fixedBox(const isl::set& elements);

long volumeOf(const std::vector<Side>& sides);

/// A box of fixed size around the elements that some references touch.
struct Tile {
    std::vector<const Access*> references;
    isl::set read;
    isl::set written;
    std::vector<Side> sides;
};

/// The tiles that staging an array in an iteration of `loop` copies, or why there are none. No element that
/// is written lies in two tiles, or is touched by a reference outside its tile.
std::variant<std::vector<Tile>, std::string> tilesOf(const Model& model, const Loop& loop,
                                                     const Staging& staging, const Iteration& iteration);

/// How an access moves through its array from one iteration of a loop to the next.
struct Motion {
    enum Kind { Still, Contiguous, Scattered };
    Kind kind = Scattered;
    int dimension = -1; ///< The last subscript that changes, if that is known.
};
Motion motionOf(const Statement& statement, const Access& access, const Loop& loop);

} // namespace heddle::loop
