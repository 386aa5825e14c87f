#include "scalar/stmt.h"

namespace heddle::scalar {
namespace {

/// Calls `onExpr` and `onBlock` on each direct part of a statement, which may be const or not.
template <class SomeStmt, class OnExpr, class OnBlock>
void forEachField(SomeStmt& stmt, const OnExpr& onExpr, const OnBlock& onBlock) {
    const auto visitFields = [&](auto& node) {
        using Node = std::remove_cvref_t<decltype(node)>;
        if constexpr (std::is_same_v<Node, Assign>) {
            onExpr(node.target);
            onExpr(node.value);
        } else if constexpr (std::is_same_v<Node, Declare>) {
            for (auto& extent : node.extents) onExpr(extent);
            if (node.value) onExpr(node.value);
        } else if constexpr (std::is_same_v<Node, If>) {
            onExpr(node.condition);
            onBlock(node.then);
            onBlock(node.otherwise);
        } else if constexpr (std::is_same_v<Node, For>) {
            onExpr(node.first);
            onExpr(node.condition);
            onExpr(node.step);
            if (node.counterPlace) onExpr(node.counterPlace);
            onBlock(node.body);
        } else if constexpr (std::is_same_v<Node, While>) {
            onExpr(node.condition);
            onBlock(node.body);
        } else if constexpr (std::is_same_v<Node, Scope>) {
            onBlock(node.body);
        } else if constexpr (std::is_same_v<Node, Evaluate>) {
            onExpr(node.call);
        } else if constexpr (std::is_same_v<Node, Return>) {
            onExpr(node.value);
        } else if constexpr (std::is_same_v<Node, Launch>) {
            for (auto& size : node.shape) onExpr(size);
        } else {
            static_assert(std::is_same_v<Node, Jump>);
        }
    };
    std::visit(visitFields, stmt.node);
}

} // namespace

void append(Block& block, Block more) {
    block.insert(block.end(), std::make_move_iterator(more.begin()), std::make_move_iterator(more.end()));
}

std::vector<ExprRef> expressionsOf(const Stmt& stmt) {
    std::vector<ExprRef> expressions;
    forEachField(stmt, [&](const ExprRef& expr) { expressions.push_back(expr); }, [](const Block&) {});
    return expressions;
}

std::vector<const Block*> blocksOf(const Stmt& stmt) {
    std::vector<const Block*> blocks;
    forEachField(stmt, [](const ExprRef&) {}, [&](const Block& block) { blocks.push_back(&block); });
    return blocks;
}

void forEachStmt(const Block& block, const std::function<void(const Stmt&)>& visit) {
    for (const Stmt& stmt : block) {
        visit(stmt);
        for (const Block* inner : blocksOf(stmt)) forEachStmt(*inner, visit);
    }
}

void editEachStmt(Block& block, const std::function<void(Stmt&)>& change) {
    for (Stmt& stmt : block) {
        change(stmt);
        forEachField(stmt, [](ExprRef&) {}, [&](Block& inner) { editEachStmt(inner, change); });
    }
}

void forEachExpr(const Block& block, const std::function<void(const ExprRef&)>& visit) {
    forEachStmt(block, [&](const Stmt& stmt) {
        for (const ExprRef& expr : expressionsOf(stmt)) forEachPart(expr, visit);
    });
}

Block rewrite(Block block, const Rewriter& replace) {
    for (Stmt& stmt : block)
        forEachField(
            stmt, [&](ExprRef& expr) { expr = rewrite(expr, replace); },
            [&](Block& inner) { inner = rewrite(std::move(inner), replace); });
    return block;
}

std::set<std::string> assignedIn(const Block& block) {
    std::set<std::string> names;
    forEachStmt(block, [&](const Stmt& stmt) {
        if (const auto* assign = stmt.as<Assign>()) names.insert(std::get<Load>(assign->target->node).name);
        if (const auto* loop = stmt.as<For>(); loop && !loop->declaresCounter) names.insert(loop->counter);
    });
    return names;
}

std::set<std::string> declaredIn(const Block& block) {
    std::set<std::string> names;
    forEachStmt(block, [&](const Stmt& stmt) {
        if (const auto* declared = stmt.as<Declare>()) names.insert(declared->name);
        if (const auto* loop = stmt.as<For>(); loop && loop->declaresCounter) names.insert(loop->counter);
    });
    return names;
}

} // namespace heddle::scalar
