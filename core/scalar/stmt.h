#pragma once

#include "scalar/expr.h"

#include <set>

namespace heddle::scalar {

struct Stmt;
using Block = std::vector<Stmt>;

struct Assign {
    ExprRef target; ///< A `Load`.
    ExprRef value;
};

enum class Storage {
    Automatic,
    Constant,
    Shared, ///< One copy for a CUDA block.
    Pointer ///< Points at elements of the declared type.
};

/// A variable or array that lives to the end of the block.
struct Declare {
    std::string name;
    Type type = Type::I64;
    std::vector<ExprRef> extents;
    ExprRef value; ///< May be null.
    Storage storage = Storage::Automatic;
};

struct If {
    ExprRef condition;
    Block then;
    Block otherwise;
};

/// How generated code asks the compiler to run a loop.
enum class LoopHint { None, Threads, ThreadsInTurn, ThreadsOnDemand, Vector, Unroll };

/// `for (counter = first; condition; counter += step)`
struct For {
    std::string counter;
    Type type = Type::I64;
    bool declaresCounter = true;
    ExprRef first;
    ExprRef condition;
    ExprRef step;
    Block body;
    LoopHint hint = LoopHint::None;
    ExprRef counterPlace; ///< In generated code, where a counter that is not a local variable is kept.
};

struct While {
    ExprRef condition;
    Block body;
};

/// A block with declarations of its own.
struct Scope {
    Block body;
};

enum class Jump { Break, Continue };

// The next three appear only in generated code.

struct Evaluate {
    ExprRef call;
};

struct Return {
    ExprRef value;
};

struct Launch {
    std::string kernel;
    std::vector<ExprRef> shape; ///< The grid's x, y and z, then the block's.
    std::vector<std::string> arguments;
};

struct Stmt {
    std::variant<Assign, Declare, If, For, While, Scope, Jump, Evaluate, Return, Launch> node;
    Span origin;
    /// In source code, its label. In generated code, the statement or loop that it came from.
    std::string label;

    template <class Node>
    const Node* as() const {
        return std::get_if<Node>(&node);
    }
};

void append(Block& block, Block more);

/// The expressions that the statement holds itself, not those of nested statements.
std::vector<ExprRef> expressionsOf(const Stmt& stmt);

/// The blocks directly inside the statement.
std::vector<const Block*> blocksOf(const Stmt& stmt);

/// Visits every statement, outer ones first.
void forEachStmt(const Block& block, const std::function<void(const Stmt&)>& visit);

/// Lets `change` edit every statement, outer ones first.
void editEachStmt(Block& block, const std::function<void(Stmt&)>& change);

/// Visits every expression and subexpression, assignment targets included.
void forEachExpr(const Block& block, const std::function<void(const ExprRef&)>& visit);

/// Rewrites every expression, assignment targets included.
Block rewrite(Block block, const Rewriter& replace);

/// The names that the block assigns to, the counters of loops that do not declare them included.
std::set<std::string> assignedIn(const Block& block);

/// The names that declarations and loops inside the block introduce.
std::set<std::string> declaredIn(const Block& block);

} // namespace heddle::scalar
