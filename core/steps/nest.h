#pragma once

#include "steps/step_kind.h"

namespace heddle::steps {

/// A perfect nest, lifted out of its tree to be edited as a list.
class Nest {
public:
    /// The loops from the outermost of `loops` to the innermost. Refuses if they are not perfectly nested.
    Nest(const loop::Region& region, const std::vector<loop::Loop>& loops);

    /// Outermost first.
    std::vector<loop::LoopHeader> headers;

    /// Where each of the given loops stood in `headers` at the start.
    const std::vector<std::size_t>& positions() const { return m_positions; }

    /// Cuts a loop into strips: it keeps the position within a strip, and the result counts the strips.
    /// The result is named after the loop, with `suffix`.
    loop::LoopHeader stripMine(loop::LoopHeader& header, long size, const std::string& suffix) const;

    /// Puts `headers` in place of the original loops, and gives the node where the first one stood.
    isl::schedule_node insert() const;
    loop::Region rebuild() const { return {m_region.model, loop::finish(insert())}; }

private:
    loop::Region m_region;
    std::vector<loop::Loop> m_loops;
    std::vector<std::size_t> m_positions;
};

/// Gives a loop a way of running. Refuses if it has one.
void setKind(loop::LoopHeader& header, loop::LoopKind kind);

/// The region with `setKind` done to one loop.
loop::Region withKind(const loop::Region& region, const loop::Loop& loop, loop::LoopKind kind);

/// For offers: the subject's loop and up to `count - 1` perfectly nested in it, each with its suffix.
/// Nothing if the subject is a statement.
std::vector<std::string> nestOffer(const Subject& subject, const std::vector<std::string>& suffixes);

/// For offers: the subject's loop with each array that it uses and that `wanted` picks.
std::vector<std::string> arrayOffers(const Subject& subject, bool (*wanted)(const loop::Access&));

} // namespace heddle::steps
