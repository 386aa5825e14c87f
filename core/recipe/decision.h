#pragma once

#include "base/diagnostic.h"

#include <optional>
#include <string>
#include <vector>

namespace heddle {

enum class Verdict {
    Applied,
    Refused, ///< Illegal.
    Declined ///< Legal, but predicted not to pay.
};

/// One execution of a statement, touching an array element.
struct Touch {
    std::string statement;
    std::vector<std::string> counters;
    std::vector<long> iteration; ///< The value of each counter.
    bool writes = false;
    Span where;
};

/// Two executions that touch one element in an order which a step would not keep.
struct Witness {
    Touch first; ///< The one that the source runs first.
    Touch second;
    std::string element; ///< As the user would write it: `B[1][0]`.
    std::vector<std::string> sizeNames;
    std::vector<long> sizes; ///< Small sizes at which both executions exist.
};

/// Why a step cannot be applied.
struct Refusal {
    std::string reason; ///< Whole sentences, in the user's names.
    std::optional<Witness> witness;
    /// Steps to apply in place of the refused one, as recipe lines. Empty if none is known.
    std::vector<std::string> remedy;
};

/// A step that the user or the optimiser considered, and what came of it.
struct Decision {
    std::string rule; ///< The step's name.
    std::string from; ///< The statement or loop that it starts from.
    std::string to;   ///< The second statement or loop, if it has one.
    std::string step; ///< As a recipe line.
    Verdict verdict = Verdict::Applied;
    std::string reason;
    std::optional<Witness> witness;
    std::vector<std::string> remedy;
};

} // namespace heddle
