#pragma once

#include "loop/region.h"

namespace heddle::loop {

/// Gives statements without a label their names, across the regions of a function.
class StatementNamer {
public:
    explicit StatementNamer(std::set<std::string> labels) : m_taken(std::move(labels)) {}

    /// `label`, or else `S` and the statement's position.
    std::string next(const std::string& label);

private:
    std::set<std::string> m_taken;
    int m_count = 0;
};

/// Builds the polyhedral model of structured code, in which no two variables in scope share a name.
/// `outside` is what it uses and does not declare.
/// Affine loops and branches become domains; any other is the body of one statement. Gives nothing for code
/// with no statement, and throws `Error` for code that cannot be modelled.
std::optional<Region> extractRegion(isl::ctx context, const scalar::Block& code,
                                    const std::vector<Array>& outside, StatementNamer& namer);

} // namespace heddle::loop
