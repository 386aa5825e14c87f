#include "codegen/printer.h"

#include "base/overloaded.h"
#include "codegen/identifiers.h"
#include "scalar/maths.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace heddle::codegen {

using scalar::Block;
using scalar::Dialect;
using scalar::ExprRef;
using scalar::Stmt;

namespace {

constexpr std::size_t lineWidth = 100;

/// Each is printed, after `static inline`, in the files that call it.
const std::map<std::string_view, std::string_view> helpers{
    {"min_of", "long min_of(long a, long b) { return a < b ? a : b; }"},
    {"max_of", "long max_of(long a, long b) { return a > b ? a : b; }"},
    {"floor_div", "long floor_div(long a, long b) { return a / b - (a % b < 0); }"},
    {"ranges_overlap", R"(int ranges_overlap(const void* a, long a_first, long a_end,
                                 const void* b, long b_first, long b_end) {
    const long gap = (long)((unsigned long)b - (unsigned long)a);
    return a_first < a_end && b_first < b_end && a_first < gap + b_end && gap + b_first < a_end;
})"},
    {"allocate_range", R"(void* allocate_range(long first, long end) {
    char* memory = __builtin_malloc(end - first + 1);
    if (!memory) __builtin_abort();
    return memory - first;
})"},
    {"release_range", "void release_range(void* base, long first) { __builtin_free((char*)base + first); }"},
};

/// Under `omp simd`, Clang lets all lanes share one copy of an array that the body declares.
bool declaresArray(const Block& body) {
    bool found = false;
    forEachStmt(body, [&](const Stmt& stmt) {
        const auto* declared = stmt.as<scalar::Declare>();
        found = found || (declared && !declared->extents.empty());
    });
    return found;
}

std::set<std::string> variablesOf(const Module& module) {
    std::set<std::string> names;
    for (const auto* functions : {&module.host, &module.kernels})
        for (const Function& function : *functions) {
            for (const Formal& formal : function.formals) names.insert(formal.name);
            names.merge(declaredIn(function.body));
        }
    return names;
}

class Printer {
public:
    Printer(const Module& module, Dialect dialect)
        : m_dialect(dialect), m_identifiers(variablesOf(module)), m_expr{dialect, std::cref(m_identifiers)} {
        const std::vector<Function>& functions = dialect == Dialect::C ? module.host : module.kernels;
        if (dialect == Dialect::C && !module.kernels.empty()) line("#include \"heddle_device.h\"");
        prologue(functions);
        for (const Function& function : functions) print(function);
    }

    Listing listing() && { return std::move(m_listing); }

private:
    void line(const std::string& text) {
        std::istringstream lines(text + '\n');
        for (std::string one; std::getline(lines, one);) {
            m_listing.text += (one.empty() ? "" : std::string(4 * m_depth, ' ')) + one + '\n';
            m_listing.origins.push_back(m_origin);
        }
    }

    void prologue(const std::vector<Function>& functions) {
        std::map<std::string, const scalar::Expr*> called;
        bool usesBool = false;
        for (const Function& function : functions) {
            for (const Formal& formal : function.formals)
                usesBool = usesBool || formal.type == scalar::Type::Bool;
            forEachStmt(function.body, [&](const Stmt& stmt) {
                const auto* declared = stmt.as<scalar::Declare>();
                usesBool = usesBool || (declared && declared->type == scalar::Type::Bool);
            });
            forEachExpr(function.body, [&](const ExprRef& expr) {
                usesBool = usesBool || expr->type == scalar::Type::Bool;
                if (const auto* call = expr->as<scalar::Call>()) called[call->function] = expr.get();
                if (const auto* apply = expr->as<scalar::Apply>())
                    called[std::string(helperFor(apply->op))] = expr.get();
            });
        }
        if (usesBool && m_dialect == Dialect::C) line("#include <stdbool.h>");
        for (const auto& [name, use] : called) {
            if (const auto helper = helpers.find(name); helper != helpers.end())
                line(fmt::format("static {}inline {}", m_dialect == Dialect::Cuda ? "__device__ " : "",
                                 helper->second));
            else if (m_dialect == Dialect::C && (isFloat(use->type) || scalar::findMathsFunction(name)) &&
                     !name.empty())
                line(fmt::format("{} {}({});", spelling(use->type), name,
                                 fmt::join(std::vector(childrenOf(*use).size(), spelling(use->type)), ", ")));
        }
    }

    void print(const Function& function) {
        const bool cuda = m_dialect == Dialect::Cuda;
        const char* unaliased = function.role == Function::Entry ? "" : cuda ? " __restrict__" : " restrict";
        std::vector<std::string> formals;
        formals.reserve(function.formals.size());
        for (const Formal& formal : function.formals)
            formals.push_back(formal.pointer
                                  ? fmt::format("{}{}*{} {}", formal.written ? "" : "const ",
                                                spelling(formal.type), unaliased, m_identifiers(formal.name))
                                  : fmt::format("{} {}", spelling(formal.type), m_identifiers(formal.name)));
        if (formals.empty() && !cuda) formals.emplace_back("void");
        if (!m_listing.text.empty()) line("");
        if (function.role == Function::Kernel)
            line(fmt::format("extern \"C\" __global__ __launch_bounds__({})", function.threads));
        if (function.role == Function::Inline) line("static inline __attribute__((always_inline))");
        std::string head =
            fmt::format("{} {}(", function.role == Function::Entry ? "int" : "void", nameOf(function.name));
        for (std::size_t at = 0; at < formals.size(); ++at) {
            const bool fits = head.size() - (head.rfind('\n') + 1) + formals[at].size() < lineWidth;
            head += (at == 0 ? "" : fits ? ", " : ",\n        ") + formals[at];
        }
        braced(head + ")", function.body);
    }

    std::string nameOf(const std::string& function) const {
        return m_dialect == Dialect::Cuda ? inAscii(function) : function;
    }

    void nested(const Block& block) {
        ++m_depth;
        for (const Stmt& stmt : block) print(stmt);
        --m_depth;
    }

    void braced(const std::string& head, const Block& block) {
        line(head.empty() ? "{" : head + " {");
        nested(block);
        line("}");
    }

    /// Braces are left out around one simple statement.
    void controlled(const std::string& head, const Block& block) {
        const bool simple =
            block.size() == 1 && (block[0].as<scalar::Assign>() || block[0].as<scalar::Evaluate>());
        if (block.size() == 1 && block[0].as<scalar::Return>()) {
            line(fmt::format("{} return {};", head, m_expr(block[0].as<scalar::Return>()->value)));
        } else if (simple) {
            line(head);
            nested(block);
        } else {
            braced(head, block);
        }
    }

    void print(const Stmt& stmt) {
        const std::string outer = m_origin;
        if (!stmt.label.empty()) m_origin = stmt.label;
        std::visit(
            Overloaded{
                [&](const scalar::Assign& node) { line(m_expr.assignment(node.target, node.value) + ';'); },
                [&](const scalar::While& node) {
                    controlled("while (" + m_expr(node.condition) + ')', node.body);
                },
                [&](const scalar::Scope& node) { braced("", node.body); },
                [&](const scalar::Jump& jump) { line(jump == scalar::Jump::Break ? "break;" : "continue;"); },
                [&](const scalar::Evaluate& node) { line(m_expr(node.call) + ';'); },
                [&](const scalar::Return& node) { line("return " + m_expr(node.value) + ';'); },
                [&](const auto& node) { printNode(node); },
            },
            stmt.node);
        m_origin = outer;
    }

    void printNode(const scalar::Declare& node) {
        using enum scalar::Storage;
        const char* prefix = node.storage == Shared                             ? "__shared__ "
                             : node.storage == Constant                         ? "const "
                             : !node.extents.empty() && m_dialect == Dialect::C ? "_Alignas(64) "
                                                                                : "";
        std::string text = fmt::format("{}{}{} {}", prefix, spelling(node.type),
                                       node.storage == Pointer ? "*" : "", m_identifiers(node.name));
        for (const ExprRef& extent : node.extents) text += '[' + m_expr(extent) + ']';
        line(text + (node.value ? " = " + m_expr(node.value) : "") + ';');
    }

    void printNode(const scalar::If& node) {
        const std::string head = "if (" + m_expr(node.condition) + ')';
        if (node.otherwise.empty()) {
            controlled(head, node.then);
            return;
        }
        line(head + " {");
        nested(node.then);
        braced("} else", node.otherwise);
    }

    void printNode(const scalar::For& node) {
        static constexpr std::array pragmas{"",
                                            "omp parallel for",
                                            "omp parallel for schedule(static, 16)",
                                            "omp parallel for schedule(dynamic)",
                                            "omp simd",
                                            "unroll"};
        if (node.hint != scalar::LoopHint::None &&
            (node.hint != scalar::LoopHint::Vector || !declaresArray(node.body)))
            line(fmt::format("#pragma {}", pragmas.at(static_cast<std::size_t>(node.hint))));
        const std::string counter =
            node.counterPlace ? m_expr(node.counterPlace) : m_identifiers(node.counter);
        const std::string step = m_expr(node.step);
        controlled(fmt::format("for ({}{}{} = {}; {}; {}{})", node.declaresCounter ? spelling(node.type) : "",
                               node.declaresCounter ? " " : "", counter, m_expr(node.first),
                               m_expr(node.condition), counter, step == "1" ? "++" : " += " + step),
                   node.body);
    }

    void printNode(const scalar::Launch& node) {
        std::vector<std::string> shape;
        std::ranges::transform(node.shape, std::back_inserter(shape), m_expr);
        std::vector<std::string> addresses;
        addresses.reserve(node.arguments.size());
        for (const std::string& argument : node.arguments)
            addresses.push_back("(void*)&" + m_identifiers(argument));
        line(fmt::format("heddle_launch(\"{}\", {},", inAscii(node.kernel), fmt::join(shape, ", ")));
        line(addresses.empty() ? "              0);"
                               : fmt::format("              (void*[]){{{}}});", fmt::join(addresses, ", ")));
    }

    Dialect m_dialect;
    Identifiers m_identifiers;
    scalar::ExprPrinter m_expr;
    Listing m_listing;
    std::size_t m_depth = 0;
    std::string m_origin;
};

} // namespace

Listing print(const Module& module, Dialect dialect) { return Printer(module, dialect).listing(); }

} // namespace heddle::codegen
