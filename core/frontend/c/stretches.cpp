#include "frontend/c/stretches.h"

#include "frontend/c/translator.h"

#include <algorithm>
#include <ranges>

namespace heddle::c {

using llvm::dyn_cast;

namespace {

struct Item {
    const clang::Stmt* stmt = nullptr;
    Span where;
    std::uint32_t after = 0; ///< Where the text before it ends.
    bool modelled = false;
    /// It loops up to a product of sizes, and so sees arrays as flat which other nests see in rows.
    bool flat = false;
    bool startsRun = false;
};

std::vector<Item> itemsOf(const clang::CompoundStmt& block, const clang::ASTContext& context) {
    std::vector<Item> items;
    std::uint32_t after = spanOf(block.getLBracLoc(), context).end;
    for (const clang::Stmt* stmt : block.body()) {
        items.push_back({stmt, spanOf(*stmt, context), after});
        after = items.back().where.end;
    }
    return items;
}

std::vector<const clang::VarDecl*> declaredBy(const clang::Stmt& stmt) {
    std::vector<const clang::VarDecl*> variables;
    if (const auto* declarations = dyn_cast<clang::DeclStmt>(&stmt))
        for (const clang::Decl* declared : declarations->decls())
            if (const auto* variable = dyn_cast<clang::VarDecl>(declared)) variables.push_back(variable);
    return variables;
}

/// Throws for a `break` or `continue` that would leave the run.
void checkJumps(const scalar::Block& code) {
    for (const scalar::Stmt& stmt : code) {
        if (stmt.as<scalar::Jump>())
            throw Error(Problem::Unsupported, "a jump out of the region cannot be modelled", stmt.origin);
        if (stmt.as<scalar::For>() || stmt.as<scalar::While>()) continue;
        for (const scalar::Block* inner : blocksOf(stmt)) checkJumps(*inner);
    }
}

class RunFinder {
public:
    RunFinder(const clang::FunctionDecl& function, const VariableUses& uses,
              std::vector<Diagnostic>& warnings)
        : m_function(function), m_context(function.getASTContext()), m_uses(uses), m_warnings(warnings) {}

    void addScop(Span scop) {
        const clang::CompoundStmt* block = nullptr;
        walk(m_function.getBody(), [&](const clang::Stmt& stmt) {
            const auto* compound = dyn_cast<clang::CompoundStmt>(&stmt);
            const Span where = compound ? spanOf(stmt, m_context) : Span{};
            if (where.begin < scop.begin && where.end > scop.end) block = compound;
        });
        invariant(block != nullptr, "a scop to lie in its function");
        std::vector<Item> items = itemsOf(*block, m_context);
        std::erase_if(items, [&](const Item& item) {
            return item.where.line != 0 && (item.where.end <= scop.begin || item.where.begin >= scop.end);
        });
        for (const Item& item : items)
            if (item.where.line != 0 && (item.where.begin < scop.begin || item.where.end > scop.end))
                throw Error(Problem::InvalidInput, "a scop has to enclose whole statements of one block",
                            scop);
        add(std::move(items), true);
    }

    void addBody() { add(itemsOf(*llvm::cast<clang::CompoundStmt>(m_function.getBody()), m_context), false); }

    std::vector<Run> runs() && { return std::move(m_runs); }

private:
    void add(std::vector<Item> items, bool marked) {
        bool leading = !marked;
        const Item* lastLoop = nullptr;
        for (Item& item : items) {
            leading = leading && llvm::isa<clang::DeclStmt>(item.stmt);
            item.modelled = !leading && canModel(item, marked);
            if (loopDepth(item.stmt) == 0) continue;
            item.startsRun = lastLoop && lastLoop->flat != item.flat;
            lastLoop = &item;
        }
        // A run becomes a block, so a declaration that is needed beyond it stays outside. That ends the run
        // for the declarations before it, hence the backward order.
        std::uint32_t runEnd = 0;
        for (Item& item : std::views::reverse(items)) {
            if (runEnd == 0) runEnd = item.where.end;
            for (const clang::VarDecl* variable : declaredBy(*item.stmt))
                if (m_uses.usedOutside(*variable, {{item.after, runEnd}})) item.modelled = false;
            if (!item.modelled || item.startsRun) runEnd = 0;
        }
        for (auto first = items.begin(); first != items.end();) {
            const auto endsRun = [](const Item& item) { return !item.modelled || item.startsRun; };
            const auto end = std::find_if(std::next(first), items.end(), endsRun);
            if (!first->modelled) ++first;
            if (std::any_of(first, end, [](const Item& item) { return loopDepth(item.stmt) > 0; })) {
                Run& run = m_runs.emplace_back();
                run.where = {first->after, std::prev(end)->where.end, first->where.line, first->where.column};
                std::transform(first, end, std::back_inserter(run.statements), std::mem_fn(&Item::stmt));
            }
            first = end;
        }
    }

    bool canModel(Item& item, bool marked) {
        // An integer that is computed beforehand can serve as a size.
        for (const clang::VarDecl* variable : declaredBy(*item.stmt))
            if (variable->getType()->isIntegerType() && variable->hasInit() && m_uses.neverChanges(*variable))
                return false;
        try {
            if (item.where.line == 0 || item.after == 0 || item.where.begin < item.after)
                throw Error(
                    Problem::Unsupported,
                    "a statement that comes from another file, or shares a macro with the one before it, "
                    "cannot be replaced",
                    item.where.line != 0 ? item.where : spanOf(m_function.getLocation(), m_context));
            Translator translator(m_context, m_uses);
            checkJumps(translator.statement(item.stmt));
            item.flat = !translator.products().empty();
            return true;
        } catch (const Error& error) {
            if (marked && !llvm::isa<clang::DeclStmt>(item.stmt)) throw;
            if (loopDepth(item.stmt) > 0) m_warnings.push_back(leftAsWritten(error, item.where));
            return false;
        }
    }

    const clang::FunctionDecl& m_function;
    const clang::ASTContext& m_context;
    const VariableUses& m_uses;
    std::vector<Diagnostic>& m_warnings;
    std::vector<Run> m_runs;
};

} // namespace

std::vector<Run> findRuns(const clang::FunctionDecl& function, const VariableUses& uses,
                          const std::vector<Span>& scops, std::vector<Diagnostic>& warnings) {
    RunFinder finder(function, uses, warnings);
    for (const Span scop : scops) finder.addScop(scop);
    if (scops.empty()) finder.addBody();
    return std::move(finder).runs();
}

} // namespace heddle::c
