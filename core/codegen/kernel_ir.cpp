#include "codegen/kernel_ir.h"

#include "base/names.h"

#include <algorithm>
#include <map>

namespace heddle::codegen {

using scalar::ExprRef;

const Function& Module::outline(Function::Role role, const std::string& wantedName, scalar::Block body,
                                long threads) {
    const std::set<std::string> declared = declaredIn(body);
    std::map<std::string, Formal> used;
    const auto use = [&](const Formal& formal) {
        if (declared.contains(formal.name) || isBuiltIn(formal.name)) return;
        Formal& known = used.try_emplace(formal.name, formal).first->second;
        if (formal.pointer) known = {formal.name, formal.type, true, known.written || formal.written};
    };
    const auto useLoad = [&](const ExprRef& expr, bool written) {
        if (const auto* load = expr ? expr->as<scalar::Load>() : nullptr)
            use({load->name, expr->type, !load->index.empty(), written});
    };
    forEachExpr(body, [&](const ExprRef& expr) { useLoad(expr, false); });
    forEachStmt(body, [&](const scalar::Stmt& stmt) {
        if (const auto* assign = stmt.as<scalar::Assign>()) useLoad(assign->target, true);
        if (const auto* loop = stmt.as<scalar::For>()) useLoad(loop->counterPlace, true);
        // Only the callee knows which of the names that a call passes are pointers.
        if (const auto* evaluated = stmt.as<scalar::Evaluate>()) {
            const auto callee =
                std::ranges::find(host, evaluated->call->as<scalar::Call>()->function, &Function::name);
            if (callee != host.end()) std::ranges::for_each(callee->formals, use);
        }
    });

    std::vector<Function>& functions = role == Function::Kernel ? kernels : host;
    Function made{role, freshName(wantedName, [&](const std::string& name) {
                      return std::ranges::count(functions, name, &Function::name) != 0;
                  })};
    for (const auto& [name, formal] : used) made.formals.push_back(formal);
    std::ranges::stable_partition(made.formals, std::not_fn(&Formal::pointer));
    made.body = std::move(body);
    made.threads = threads;
    return functions.emplace_back(std::move(made));
}

scalar::Stmt callOf(const Function& function) {
    std::vector<ExprRef> arguments;
    arguments.reserve(function.formals.size());
    for (const Formal& formal : function.formals)
        arguments.push_back(scalar::variable(formal.name, formal.type));
    return perform(function.name, std::move(arguments));
}

scalar::Stmt constantNamed(const std::string& name, const ExprRef& value) {
    return {scalar::Declare{name, scalar::Type::I64, {}, value, scalar::Storage::Constant}};
}

scalar::Stmt perform(const std::string& function, std::vector<ExprRef> arguments) {
    return {scalar::Evaluate{scalar::call(function, std::move(arguments))}};
}

scalar::Stmt countingLoop(const std::string& counter, const ExprRef& first, const ExprRef& end,
                          scalar::Block body, scalar::LoopHint hint, long step) {
    return {scalar::For{.counter = counter,
                        .first = first,
                        .condition = onIndices(scalar::Op::Less, scalar::variable(counter), end),
                        .step = scalar::integer(step),
                        .body = std::move(body),
                        .hint = hint}};
}

ExprRef builtIn(const std::string& triple, int axis) {
    return scalar::variable(triple + '.' + static_cast<char>('x' + axis), scalar::Type::U32);
}

bool isBuiltIn(const std::string& name) { return name.find('.') != std::string::npos; }

} // namespace heddle::codegen
