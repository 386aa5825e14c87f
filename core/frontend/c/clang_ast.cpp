#include "frontend/c/clang_ast.h"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/Lexer.h>

namespace heddle::c {

using llvm::dyn_cast;
using llvm::isa;

namespace {

bool isLoop(const clang::Stmt& stmt) { return isa<clang::ForStmt, clang::WhileStmt, clang::DoStmt>(stmt); }

bool holds(Span span, std::uint32_t offset) { return offset >= span.begin && offset < span.end; }

/// The variable that an lvalue is, or is an element of.
const clang::VarDecl* rootOf(const clang::Expr* expr) {
    const auto* subscript = dyn_cast<clang::ArraySubscriptExpr>(expr->IgnoreParenImpCasts());
    if (!subscript) return variableOf(expr);
    const clang::Expr* base = subscript->getBase()->IgnoreParenImpCasts();
    return base->getType()->isArrayType() ? rootOf(base) : nullptr;
}

} // namespace

void walk(const clang::Stmt* stmt, const std::function<void(const clang::Stmt&)>& visit) {
    if (!stmt) return;
    visit(*stmt);
    for (const clang::Stmt* child : stmt->children()) walk(child, visit);
}

const clang::VarDecl* variableOf(const clang::Expr* expr) {
    const auto* reference = dyn_cast<clang::DeclRefExpr>(expr->IgnoreParenImpCasts());
    const auto* variable = reference ? dyn_cast<clang::VarDecl>(reference->getDecl()) : nullptr;
    return variable ? variable->getCanonicalDecl() : nullptr;
}

int loopDepth(const clang::Stmt* stmt) {
    if (!stmt) return 0;
    int deepest = 0;
    for (const clang::Stmt* child : stmt->children()) deepest = std::max(deepest, loopDepth(child));
    return deepest + (isLoop(*stmt) ? 1 : 0);
}

std::optional<scalar::Type> scalarTypeOf(clang::QualType type, const clang::ASTContext& context) {
    using enum scalar::Type;
    if (type.isVolatileQualified()) return std::nullopt;
    if (type->isBooleanType()) return Bool;
    if (type->isSpecificBuiltinType(clang::BuiltinType::Float)) return F32;
    if (type->isSpecificBuiltinType(clang::BuiltinType::Double)) return F64;
    if (!type->isIntegerType() || type->isBitIntType()) return std::nullopt;
    for (const scalar::Type candidate : {I8, I16, I32, I64, U8, U16, U32, U64})
        if (context.getTypeSizeInChars(type).getQuantity() == byteSize(candidate) &&
            type->isUnsignedIntegerOrEnumerationType() == isUnsigned(candidate))
            return candidate;
    return std::nullopt;
}

clang::QualType declaredType(const clang::VarDecl& variable) {
    const auto* parameter = dyn_cast<clang::ParmVarDecl>(&variable);
    return parameter ? parameter->getOriginalType() : variable.getMostRecentDecl()->getType();
}

std::string spellingOf(const clang::Expr& expr, const clang::ASTContext& context) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    expr.printPretty(stream, nullptr, context.getPrintingPolicy());
    return text;
}

Span spanOf(clang::SourceRange range, const clang::ASTContext& context) {
    const clang::SourceManager& sources = context.getSourceManager();
    const clang::CharSourceRange text = sources.getExpansionRange(range);
    const clang::SourceLocation begin = text.getBegin();
    if (text.isInvalid() || !sources.isWrittenInMainFile(begin) ||
        !sources.isWrittenInMainFile(text.getEnd()))
        return {};
    const unsigned last = clang::Lexer::MeasureTokenLength(text.getEnd(), sources, context.getLangOpts());
    return {sources.getFileOffset(begin), sources.getFileOffset(text.getEnd()) + last,
            static_cast<int>(sources.getExpansionLineNumber(begin)),
            static_cast<int>(sources.getExpansionColumnNumber(begin))};
}

Span spanOf(const clang::Stmt& stmt, const clang::ASTContext& context) {
    const clang::SourceManager& sources = context.getSourceManager();
    const clang::SourceLocation last = sources.getExpansionRange(stmt.getEndLoc()).getEnd();
    const auto next = clang::Lexer::findNextToken(last, sources, context.getLangOpts());
    const char closer = *sources.getCharacterData(last);
    const bool semicolon = closer != ';' && closer != '}' && next && next->is(clang::tok::semi);
    return spanOf({stmt.getBeginLoc(), semicolon ? next->getLocation() : last}, context);
}

VariableUses::VariableUses(const clang::FunctionDecl& function) : m_function(function) {
    const clang::ASTContext& context = function.getASTContext();
    for (const clang::ParmVarDecl* parameter : function.parameters())
        m_names.insert(parameter->getName().str());
    for (const clang::Decl* declared : function.decls()) {
        if (const auto* named = dyn_cast<clang::NamedDecl>(declared);
            named && !isa<clang::ParmVarDecl, clang::LabelDecl, clang::TagDecl>(named))
            m_names.insert(named->getNameAsString());
        if (const auto* enumeration = dyn_cast<clang::EnumDecl>(declared))
            for (const clang::EnumConstantDecl* constant : enumeration->enumerators())
                m_names.insert(constant->getName().str());
    }
    walk(function.getBody(), [&](const clang::Stmt& stmt) {
        if (isLoop(stmt)) m_loops.push_back(spanOf(stmt, context));
        m_jumps = m_jumps || isa<clang::GotoStmt, clang::IndirectGotoStmt>(stmt);
        if (const auto* reference = dyn_cast<clang::DeclRefExpr>(&stmt); reference && variableOf(reference))
            m_uses[variableOf(reference)].offsets.push_back(spanOf(stmt.getSourceRange(), context).begin);
        countUsesBy(stmt);
    });
}

void VariableUses::countUsesBy(const clang::Stmt& stmt) {
    const auto* load = dyn_cast<clang::ImplicitCastExpr>(&stmt);
    const auto* binary = dyn_cast<clang::BinaryOperator>(&stmt);
    const auto* unary = dyn_cast<clang::UnaryOperator>(&stmt);
    if (load && load->getCastKind() == clang::CK_LValueToRValue) ++m_uses[rootOf(load->getSubExpr())].reads;
    if (binary && binary->isAssignmentOp()) ++m_uses[rootOf(binary->getLHS())].writes;
    if (unary && unary->isIncrementDecrementOp()) ++m_uses[rootOf(unary->getSubExpr())].writes;
}

const VariableUses::Uses& VariableUses::usesOf(const clang::VarDecl& variable) const {
    static const Uses none;
    const auto found = m_uses.find(&variable);
    return found == m_uses.end() ? none : found->second;
}

bool VariableUses::escapes(const clang::VarDecl& variable) const {
    // A mention that is neither a read nor a write takes the address.
    const Uses& uses = usesOf(variable);
    return !variable.hasLocalStorage() || std::ssize(uses.offsets) != uses.reads + uses.writes;
}

bool VariableUses::neverChanges(const clang::VarDecl& variable) const {
    return variable.getType().isConstQualified() || (!escapes(variable) && usesOf(variable).writes == 0);
}

bool VariableUses::isShadowed(const clang::VarDecl& variable) const {
    const clang::SourceManager& sources = m_function.getASTContext().getSourceManager();
    if (sources.isBeforeInTranslationUnit(m_function.getEndLoc(), variable.getLocation())) return true;
    return m_names.count(variable.getName().str()) > (variable.isFileVarDecl() ? 0U : 1U);
}

bool VariableUses::usedOutside(const clang::VarDecl& variable, const std::vector<Span>& stretches) const {
    return std::ranges::any_of(usesOf(variable).offsets, [&](std::uint32_t offset) {
        return std::ranges::none_of(stretches, [&](Span stretch) { return holds(stretch, offset); });
    });
}

bool VariableUses::readAfter(const clang::VarDecl& variable, Span stretch) const {
    const bool repeats = m_jumps || std::ranges::any_of(m_loops, [&](Span loop) {
                             return loop.begin < stretch.begin && loop.end > stretch.begin;
                         });
    return escapes(variable) || repeats || usedOutside(variable, {{1, stretch.end}});
}

} // namespace heddle::c
