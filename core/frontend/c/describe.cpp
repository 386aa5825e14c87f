#include "frontend/c/describe.h"

#include "base/numbers.h"
#include "frontend/c/stretches.h"
#include "frontend/c/translator.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace heddle::c {

using llvm::dyn_cast;
using scalar::ExprRef;

namespace {

/// The levels of an array or pointer type.
struct Shape {
    std::vector<const clang::ArrayType*> levels; ///< Null for a pointer.
    clang::QualType element;
};

Shape shapeOf(const clang::VarDecl& variable) {
    Shape shape{{}, declaredType(variable)};
    if (shape.element->isPointerType()) shape = {{nullptr}, shape.element->getPointeeType()};
    while (const clang::ArrayType* array = variable.getASTContext().getAsArrayType(shape.element)) {
        shape.levels.push_back(array);
        shape.element = array->getElementType();
    }
    return shape;
}

Variable outline(const clang::VarDecl& variable) {
    return {variable.getName().str(), scalarTypeOf(shapeOf(variable).element, variable.getASTContext()),
            variable.getType()->isPointerType(), variable.getType()->isArrayType()};
}

/// The first call of the function in its file.
const clang::CallExpr* firstCallOf(const clang::FunctionDecl& function) {
    const clang::CallExpr* first = nullptr;
    for (const clang::FunctionDecl* caller : functionsOf(function.getASTContext()))
        walk(caller->getBody(), [&](const clang::Stmt& stmt) {
            const auto* call = dyn_cast<clang::CallExpr>(&stmt);
            const clang::FunctionDecl* callee = call ? call->getDirectCallee() : nullptr;
            if (!first && callee && callee->getDefinition() == &function) first = call;
        });
    return first;
}

class Describer {
public:
    Describer(const clang::FunctionDecl& function, const Source& source)
        : m_function(function), m_context(function.getASTContext()), m_source(source), m_uses(function) {}

    Function run(const std::vector<Span>& scops, std::vector<Diagnostic>& warnings) const {
        Function result{entryPoint()};
        result.marked = !scops.empty();
        std::vector<Span> places;
        for (const Run& run : findRuns(m_function, m_uses, scops, warnings)) {
            result.stretches.push_back(translate(run));
            places.push_back(run.where);
        }
        for (const clang::ParmVarDecl* parameter : m_function.parameters())
            result.parameters.push_back(
                {valueOf(*parameter), declaredElements(*parameter), m_uses.usedOutside(*parameter, places)});
        walk(m_function.getBody(), [&](const clang::Stmt& stmt) {
            if (const auto* labelled = dyn_cast<clang::LabelStmt>(&stmt))
                result.labels.insert(labelled->getName());
        });
        const bool hasMain = std::ranges::any_of(functionsOf(m_context), &clang::FunctionDecl::isMain);
        result.calledByMain =
            hasMain ? m_function.isReferenced() || m_function.isMain() : !m_source.otherFiles.empty();
        return result;
    }

private:
    EntryPoint entryPoint() const {
        EntryPoint entry{m_function.getName().str(), spanOf(*m_function.getBody(), m_context)};
        entry.result = scalarTypeOf(m_function.getReturnType(), m_context);
        for (const clang::ParmVarDecl* parameter : m_function.parameters())
            entry.parameters.push_back(outline(*parameter));
        std::set<const clang::VarDecl*> seen;
        walk(m_function.getBody(), [&](const clang::Stmt& stmt) {
            const auto* reference = dyn_cast<clang::DeclRefExpr>(&stmt);
            const clang::VarDecl* variable = reference ? variableOf(reference) : nullptr;
            if (variable && variable->isFileVarDecl() && !variable->getType().isConstant(m_context) &&
                seen.insert(variable).second)
                entry.globals.push_back(outline(*variable));
        });
        return entry;
    }

    Stretch translate(const Run& run) const {
        Translator translator(m_context, m_uses);
        Stretch stretch{run.where};
        for (const clang::Stmt* stmt : run.statements) append(stretch.code, translator.statement(stmt));
        for (const auto& [name, product] : translator.products())
            stretch.free.push_back({.name = name,
                                    .spelling = '(' + spellingOf(*product, m_context) + ')',
                                    .type = translator.typeOf(product->getType(), product->getSourceRange()),
                                    .unaliased = true,
                                    .value = valueOf(product)});
        // An array's extents can add further variables.
        for (std::size_t at = 0; at < translator.freeVariables().size(); ++at) {
            const clang::VarDecl& variable = *translator.freeVariables()[at];
            const Shape shape = shapeOf(variable);
            FreeVariable free{translator.nameOf(variable), variable.getName().str(),
                              translator.typeOf(shape.element, variable.getSourceRange())};
            const bool owned = !variable.getType()->isPointerType();
            free.readAfterwards = !owned || m_uses.readAfter(variable, run.where);
            free.unaliased = owned && (!m_uses.escapes(variable) || variable.getType().isConstant(m_context));
            free.value = valueOf(variable);
            const auto* parameter = dyn_cast<clang::ParmVarDecl>(&variable);
            if (parameter && m_uses.neverChanges(variable))
                free.parameter = static_cast<int>(parameter->getFunctionScopeIndex());
            free.isRegister = variable.getStorageClass() == clang::SC_Register && owned;
            for (std::size_t level = 0; level < shape.levels.size(); ++level)
                free.extents.push_back(extentOf(variable, level, translator, stretch));
            stretch.free.push_back(std::move(free));
        }
        std::ranges::stable_sort(
            stretch.free, {}, [](const FreeVariable& free) { return static_cast<unsigned>(free.parameter); });
        return stretch;
    }

    /// Whether a size has the same value in the region as at the declaration, and is a sum.
    bool isStableSum(const clang::Expr* size) const {
        size = size->IgnoreParenImpCasts();
        if (size->isIntegerConstantExpr(m_context)) return true;
        if (const clang::VarDecl* variable = variableOf(size))
            return variable->getType()->isIntegerType() && m_uses.neverChanges(*variable) &&
                   !m_uses.isShadowed(*variable);
        const auto* binary = dyn_cast<clang::BinaryOperator>(size);
        if (!binary || !isStableSum(binary->getLHS()) || !isStableSum(binary->getRHS())) return false;
        return binary->isAdditiveOp() ||
               (binary->getOpcode() == clang::BO_Mul && (binary->getLHS()->isIntegerConstantExpr(m_context) ||
                                                         binary->getRHS()->isIntegerConstantExpr(m_context)));
    }

    ExprRef extentOf(const clang::VarDecl& variable, std::size_t level, Translator& translator,
                     Stretch& stretch) const {
        const clang::ArrayType* array = shapeOf(variable).levels[level];
        // A pointer that has moved no longer starts where its declaration says.
        const bool isPointer = variable.getType()->isPointerType();
        if (level == 0 && isPointer && !m_uses.neverChanges(variable)) return nullptr;
        // `a[static 1]` promises only a least size.
        if (array && array->getSizeModifier() == clang::ArraySizeModifier::Static) return nullptr;
        if (const auto* fixed = llvm::dyn_cast_or_null<clang::ConstantArrayType>(array))
            return scalar::integer(fixed->getSExtSize());
        const auto* varying = llvm::dyn_cast_or_null<clang::VariableArrayType>(array);
        if (!varying || !varying->getSizeExpr()) return nullptr;
        if (isStableSum(varying->getSizeExpr())) return translator.expression(varying->getSizeExpr());
        if (level == 0 && isPointer) return nullptr;
        std::string row = variable.getName().str();
        for (std::size_t at = 0; at < level; ++at) row += "[0]";
        FreeVariable size{translator.reserve(fmt::format("{}_extent{}", variable.getName().str(), level)),
                          fmt::format("(sizeof {0} / sizeof {0}[0])", row), scalar::Type::I64};
        size.unaliased = true;
        size.value = valueOf(varying->getSizeExpr());
        stretch.free.push_back(size);
        return scalar::variable(size.name);
    }

    ExprRef declaredElements(const clang::ParmVarDecl& parameter) const {
        ExprRef product = scalar::integer(1);
        Translator translator(m_context, m_uses);
        for (const clang::ArrayType* level : shapeOf(parameter).levels) {
            const auto* fixed = llvm::dyn_cast_or_null<clang::ConstantArrayType>(level);
            const auto* varying = llvm::dyn_cast_or_null<clang::VariableArrayType>(level);
            if (!fixed && (!varying || !varying->getSizeExpr())) return nullptr;
            try {
                product = onIndices(scalar::Op::Multiply, product,
                                    fixed ? scalar::integer(fixed->getSExtSize())
                                          : translator.expression(varying->getSizeExpr()));
            } catch (const Error&) {
                return nullptr;
            }
        }
        return product;
    }

    /// An integer's setting, its argument in the first call, its initial value, or a usual size.
    std::optional<long> valueOf(const clang::VarDecl& variable, int depth = 0) const {
        constexpr int deepest = 8;
        if (!variable.getType()->isIntegerType() || depth > deepest) return std::nullopt;
        const auto* parameter = dyn_cast<clang::ParmVarDecl>(&variable);
        const auto* owner = dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
        const bool own = owner == &m_function;
        if (!parameter)
            return own && !m_uses.neverChanges(variable) ? std::nullopt
                                                         : valueOf(variable.getAnyInitializer(), depth + 1);
        const auto setting = m_source.settings.find(variable.getName().str());
        if (own && setting != m_source.settings.end()) return parseNumber<long>(setting->second);
        const clang::CallExpr* call = owner ? firstCallOf(*owner) : nullptr;
        const unsigned position = parameter->getFunctionScopeIndex();
        const std::optional<long> passed =
            call && position < call->getNumArgs() ? valueOf(call->getArg(position), depth + 1) : std::nullopt;
        return passed || !own ? passed : usualSize(variable);
    }

    /// A size at which the function's deepest nest has some millions of iterations.
    long usualSize(const clang::VarDecl& variable) const {
        static constexpr std::array sizes{16L, 1L << 20, 1024L, 256L, 64L, 24L, 12L, 8L};
        const auto depth =
            std::min(static_cast<std::size_t>(loopDepth(m_function.getBody())), sizes.size() - 1);
        const unsigned bits = m_context.getIntWidth(variable.getType());
        return bits >= 32 ? sizes.at(depth) : std::min(sizes.at(depth), 1L << std::max(bits, 2U) >> 2);
    }

    std::optional<long> valueOf(const clang::Expr* expr, int depth = 0) const {
        if (!expr) return std::nullopt;
        expr = expr->IgnoreParenCasts();
        if (clang::Expr::EvalResult result; expr->EvaluateAsInt(result, m_context))
            return result.Val.getInt().tryExtValue();
        if (const clang::VarDecl* variable = variableOf(expr)) return valueOf(*variable, depth);
        const auto* binary = dyn_cast<clang::BinaryOperator>(expr);
        const std::optional<long> left = binary ? valueOf(binary->getLHS(), depth) : std::nullopt;
        const std::optional<long> right = left ? valueOf(binary->getRHS(), depth) : std::nullopt;
        if (!left || !right || !std::in_range<int>(*left) || !std::in_range<int>(*right)) return std::nullopt;
        switch (binary->getOpcode()) {
        case clang::BO_Add: return *left + *right;
        case clang::BO_Sub: return *left - *right;
        case clang::BO_Mul: return *left * *right;
        case clang::BO_Div: return *right == 0 ? std::nullopt : std::optional(*left / *right);
        default: return std::nullopt;
        }
    }

    const clang::FunctionDecl& m_function;
    const clang::ASTContext& m_context;
    const Source& m_source;
    VariableUses m_uses;
};

} // namespace

Function describe(const clang::FunctionDecl& function, const std::vector<Span>& scops, const Source& source,
                  std::vector<Diagnostic>& warnings) {
    return Describer(function, source).run(scopsIn(function, scops), warnings);
}

std::vector<Span> scopsIn(const clang::FunctionDecl& function, std::vector<Span> scops) {
    const Span body = spanOf(*function.getBody(), function.getASTContext());
    std::erase_if(scops, [&](Span scop) { return scop.begin < body.begin || scop.end >= body.end; });
    return scops;
}

std::vector<const clang::FunctionDecl*> functionsOf(const clang::ASTContext& context) {
    std::vector<const clang::FunctionDecl*> functions;
    for (const clang::Decl* declared : context.getTranslationUnitDecl()->decls()) {
        const auto* function = dyn_cast<clang::FunctionDecl>(declared);
        if (function && function->doesThisDeclarationHaveABody() &&
            spanOf(*function->getBody(), context).line != 0)
            functions.push_back(function);
    }
    return functions;
}

} // namespace heddle::c
