#pragma once

#include "codegen/frame.h"
#include "target/target.h"

namespace heddle::codegen {

/// Code to run before and after something.
struct Bracket {
    scalar::Block before;
    scalar::Block after;

    /// Adds a bracket inside this one.
    void nest(Bracket inner);
    scalar::Block around(scalar::Block middle) const;
};

/// Memory for the elements [first, end) of `name`, on the heap or on the device.
Bracket allocation(Target target, const std::string& name, scalar::Type type, const scalar::ExprRef& first,
                   const scalar::ExprRef& end);

/// Gives each temporary its storage in the innermost loop whose iterations share none of its elements.
/// So a private scalar is a plain variable until distribution makes it an array.
class Temporaries {
public:
    Temporaries(const loop::Region& region, Target target);

    /// Declares those that belong to an iteration of `home`, or with none to the whole region.
    Bracket declareIn(const std::optional<loop::Loop>& home, Frame& frame) const;

private:
    std::optional<loop::Loop> homeOf(const loop::Array& array) const;
    bool canHold(const loop::Loop& loop, const loop::Array& array) const;
    isl::set elementsIn(const loop::Iteration& iteration, const loop::Array& array) const;
    std::optional<std::vector<loop::Side>> smallBox(const isl::set& elements, const loop::Array& array) const;
    Bracket onHeap(const isl::set& elements, const loop::Array& array, Frame& frame) const;

    const loop::Region& m_region;
    Target m_target;
    std::map<std::string, std::optional<loop::Loop>> m_homes;
};

} // namespace heddle::codegen
