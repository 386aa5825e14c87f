#pragma once

#include "base/diagnostic.h"
#include "recipe/decision.h"
#include "target/target.h"

#include <string>
#include <vector>

namespace heddle {

/// The statements under one innermost source loop, or a run of statements outside any loop.
struct GraphNode {
    std::string id; ///< Its first statement's name. Stays the same from step to step.
    std::vector<std::string> statements;
    std::string loops; ///< The loops around it now, outermost first: "i_tile, i, j".
    std::string text;  ///< Its source, a statement per line.
    Span where;
    int nest = 0; ///< Nodes with the same number are fused, and are drawn in one box.
};

enum class EdgeState {
    Fused,
    Fusable, ///< Legal and predicted to pay, but not applied yet.
    Declined,
    Refused
};

/// Data that one node hands to a later one, or that both read.
struct GraphEdge {
    std::string from;
    std::string to;
    std::string arrays; ///< "tmp", or "A, B".
    double bytes = 0;
    bool sharedInput = false; ///< Both only read the arrays.
    EdgeState state = EdgeState::Refused;
    std::string reason;
    /// Recipe lines that fuse the two (with a remedy, if refused) or unfuse them. May be empty.
    std::vector<std::string> action;
};

struct Graph {
    std::vector<GraphNode> nodes;
    std::vector<GraphEdge> edges;
};

/// A node of the isl schedule tree. A mark is shown as the name and badges of the band below it.
struct ScheduleNode {
    std::string kind;    ///< isl's name for it: "domain", "band", "sequence", "filter", "leaf".
    std::string label;   ///< "i", "S0, S1", or a statement's source.
    std::string subject; ///< What steps call it: "S0.i" or "S0". Empty if no step applies to it.
    std::vector<std::string> badges;
    std::string islText; ///< Its domain, partial schedule or filter in isl's notation.
    std::vector<std::string> statements;
    Span where;
    std::vector<ScheduleNode> children;
};

/// Generated text.
struct Listing {
    std::string text;
    /// For each line, the statement ("S0") or loop ("S0.i") it came from, or "". Empty if not known.
    std::vector<std::string> origins;
    std::string summary; ///< One line about it, such as registers and spills.
    std::vector<Diagnostic> diagnostics;
};

/// A size that steers the optimiser.
struct Size {
    std::string name;
    long value = 0;
};

/// Everything the panes show about one state. With an error in the source, only `diagnostics` and
/// `entries` are filled.
struct Snapshot {
    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> entries; ///< The functions that could be optimised.
    std::string entry;
    std::vector<Size> sizes;
    Target target = Target::Cpu;
    /// The whole recipe, the optimiser's part included, whatever the position. A step that does not
    /// apply is `Refused`, has an error in `diagnostics`, and is skipped.
    std::vector<Decision> steps;
    int position = 0; ///< How many of `steps` the rest of the snapshot reflects.
    /// All that was considered, in order: `steps`, and what the optimiser refused or declined.
    std::vector<Decision> decisions;
    Graph graph;
    std::vector<ScheduleNode> schedules; ///< A tree per region.
    Listing c;                           ///< For `Target::Cuda`, the host code.
    Listing cuda;
    int kernels = 0; ///< CUDA kernels, or loop nests on the CPU.
};

/// A step that could be applied to a subject, with default values filled in.
struct Offer {
    std::string step; ///< As a recipe line. Arguments of the form NAME=NUMBER can be changed.
    std::string help;
    bool legal = true;
    std::string reason; ///< Why not, if it is not legal.
};

} // namespace heddle
