#pragma once

#include "loop/tree.h"

/// How much work and data there is at the current sizes. Sets are measured by their bounding boxes.
namespace heddle::cost {

/// A value for each integer parameter of a region.
using Sizes = std::map<std::string, long>;

/// The set with its parameters fixed at those sizes.
isl::set atSizes(const isl::set& set, const Sizes& sizes);

double pointsIn(const isl::set& set, const Sizes& sizes);

/// How often the statements run in all.
double instancesOf(const loop::Model& model, const loop::Names& statements, const Sizes& sizes);

/// How many values the loop takes, over all its executions.
double tripsOf(const loop::Model& model, const loop::Loop& loop, const Sizes& sizes);

/// How many statement instances one execution of the loop runs.
double workPerEntry(const loop::Model& model, const loop::Loop& loop, const Sizes& sizes);

/// The size of the part of an array that the region touches.
double bytesOf(const loop::Model& model, const loop::Array& array, const Sizes& sizes);

/// The data that two groups of statements both touch.
struct SharedData {
    loop::Names arrays;
    double bytes = 0;
    bool written = false; ///< Else both only read all of it.
};
SharedData sharedData(const loop::Model& model, const loop::Names& first, const loop::Names& second,
                      const Sizes& sizes);

} // namespace heddle::cost
