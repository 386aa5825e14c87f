#pragma once

#include "loop/region.h"

/// Heddle's use of isl's schedule trees. Every loop is a band of one member under a mark, which holds what
/// isl has no place for. Domain and filters name whole statements, and sequences do not nest directly.
namespace heddle::loop {

using Names = std::vector<std::string>;

enum class LoopKind { Sequential, Parallel, Vector, Unrolled, Block, Thread };

/// Each iteration of the loop works on a copy of the part of an array that it uses.
struct Staging {
    std::string array;
    bool shared = false; ///< One copy for all threads of a CUDA block.
    bool operator==(const Staging&) const = default;
};

struct LoopInfo {
    std::map<std::string, std::string> names; ///< What each statement calls the loop.
    LoopKind kind = LoopKind::Sequential;
    int axis = 0;          ///< Of blocks or threads: 0 is x.
    long extent = 0;       ///< If not 0, the loop's values lie in [0, extent).
    long tileSize = 0;     ///< If not 0, the loop counts tiles of this size.
    bool descends = false; ///< Its values grow as the source's counter shrinks.
    std::vector<Staging> stagings;
};

/// "parallel", "thread x", or "" for a sequential loop.
std::string describe(const LoopInfo& info);

/// One statement's part of a band member.
isl::pw_aff functionOn(const isl::union_pw_aff& member, const Statement& statement);

/// The value of a loop's counter at each instance of each statement in it.
using LoopFunctions = std::map<std::string, isl::pw_aff>;

/// A loop apart from any tree.
struct LoopHeader {
    LoopInfo info;
    LoopFunctions functions;
};

/// A loop in a tree.
class Loop {
public:
    /// The loop whose mark is `node`, if it is one.
    static std::optional<Loop> at(const isl::schedule_node& node);
    /// The same, for a node that is known to be one.
    static Loop of(const isl::schedule_node& node);

    const isl::schedule_node& node() const { return m_mark; }
    isl::schedule_node body() const { return m_mark.child(0).child(0); }
    const LoopInfo& info() const;
    isl::pw_aff function(const Statement& statement) const;
    LoopHeader header(const Model& model) const;

    std::string firstStatement() const;
    /// "i", as its first statement calls it.
    std::string counter() const;
    /// "S0.i", after its first statement.
    std::string name() const;

    /// The loop that is its whole body, if any.
    std::optional<Loop> inner() const { return at(body()); }

    /// Takes the loop out of the tree, and gives the node that then stands in its place.
    isl::schedule_node remove() const;
    Loop with(LoopInfo info) const;

    bool operator==(const Loop& other) const { return m_mark.is_equal(other.m_mark); }

private:
    explicit Loop(const isl::schedule_node& mark) : m_mark(mark) {}
    friend Loop insertLoop(const isl::schedule_node&, const LoopHeader&);

    isl::schedule_node m_mark;
};

/// Puts a loop around `node`. The header may cover further statements.
Loop insertLoop(const isl::schedule_node& node, const LoopHeader& header);

/// Replaces `node` by a sequence with a copy of it for each group of its statements.
isl::schedule_node split(const Model& model, const isl::schedule_node& node,
                         const std::vector<Names>& groups);

/// The whole tree of `node`, with directly nested sequences flattened.
isl::schedule finish(const isl::schedule_node& node);

/// All instances that the statements' spaces could hold.
isl::union_set spacesOf(const Model& model, const Names& statements);

/// The node below the domain.
isl::schedule_node topOf(const isl::schedule& schedule);

/// The children of a sequence, below their filters. Any other node is its own only part.
std::vector<isl::schedule_node> partsOf(const isl::schedule_node& node);

/// The statements below a node, in the tree's order.
Names statementsUnder(const isl::schedule_node& node);

/// The loops above a node, outermost first.
std::vector<Loop> loopsAbove(const isl::schedule_node& node);

/// The loops at and below a node, outer ones first.
std::vector<Loop> loopsUnder(const isl::schedule_node& node);

/// A loop, the loop that is its whole body, and so on.
std::vector<Loop> perfectNest(const Loop& outermost);

isl::schedule_node leafOf(const isl::schedule& schedule, const std::string& statement);

/// The loops around a statement, outermost first.
std::vector<Loop> loopsAround(const isl::schedule& schedule, const std::string& statement);

/// The loops that the statements share, outermost first.
std::vector<Loop> loopsAroundAll(const isl::schedule& schedule, const Names& statements);

/// The loop that `statement` calls `counter`.
std::optional<Loop> findLoop(const isl::schedule& schedule, const std::string& statement,
                             const std::string& counter);

/// From each instance of a statement to its values of the given loops.
isl::map iterationOf(const Statement& statement, const std::vector<Loop>& loops);

bool contains(const Names& names, const std::string& name);

/// Whether any of the loops is of that kind.
bool hasKind(const std::vector<Loop>& loops, LoopKind kind);

} // namespace heddle::loop
