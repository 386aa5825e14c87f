#include "scalar/print.h"

#include "base/overloaded.h"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>

namespace heddle::scalar {
namespace {

/// How tightly a piece of text binds.
enum class Binding { Select, Or, And, Bitwise, Comparison, Shift, Sum, Product, Prefix, Primary };

struct Text {
    std::string text;
    Binding binding = Binding::Primary;

    std::string atLeast(Binding needed) const { return binding >= needed ? text : '(' + text + ')'; }
};

Text symbolOf(Op op) {
    switch (op) {
    case Op::Negate: return {"-", Binding::Prefix};
    case Op::Not: return {"!", Binding::Prefix};
    case Op::Complement: return {"~", Binding::Prefix};
    case Op::Add: return {"+", Binding::Sum};
    case Op::Subtract: return {"-", Binding::Sum};
    case Op::Multiply: return {"*", Binding::Product};
    case Op::Divide: return {"/", Binding::Product};
    case Op::Remainder: return {"%", Binding::Product};
    case Op::ShiftLeft: return {"<<", Binding::Shift};
    case Op::ShiftRight: return {">>", Binding::Shift};
    case Op::BitAnd: return {"&", Binding::Bitwise};
    case Op::BitOr: return {"|", Binding::Bitwise};
    case Op::BitXor: return {"^", Binding::Bitwise};
    case Op::Less: return {"<", Binding::Comparison};
    case Op::LessEqual: return {"<=", Binding::Comparison};
    case Op::Greater: return {">", Binding::Comparison};
    case Op::GreaterEqual: return {">=", Binding::Comparison};
    case Op::Equal: return {"==", Binding::Comparison};
    case Op::NotEqual: return {"!=", Binding::Comparison};
    case Op::And: return {"&&", Binding::And};
    case Op::Or: return {"||", Binding::Or};
    default: return {};
    }
}

Text signedText(std::string text) {
    const bool negative = text.starts_with('-');
    return {std::move(text), negative ? Binding::Prefix : Binding::Primary};
}

class Speller {
public:
    explicit Speller(const ExprPrinter& printer) : m_printer(printer) {}

    Text spell(const ExprRef& expr) const {
        return std::visit(Overloaded{
                              [&](const Integer& node) { return spellInteger(node.value, expr->type); },
                              [&](const Real& node) { return spellReal(node.value, expr->type); },
                              [&](const Load& node) { return spellLoad(node); },
                              [&](const Apply& node) { return spellApply(node, expr->type); },
                              [&](const Call& node) { return spellCall(node.function, node.arguments); },
                          },
                          expr->node);
    }

private:
    /// A `long` that fits an `int` has no suffix, so the front end writes such a constant as a cast.
    static Text spellInteger(long value, Type type) {
        if (type == Type::U64) return {fmt::format("{}ul", static_cast<unsigned long>(value))};
        if (type == Type::U32) return {fmt::format("{}u", value)};
        // The negation of these two is of a wider type.
        if (value == std::numeric_limits<long>::min() || value == std::numeric_limits<int>::min())
            return {fmt::format("({} - 1)", value + 1)};
        return signedText(std::to_string(value));
    }

    Text spellReal(double value, Type type) const {
        if (!std::isfinite(value)) {
            if (m_printer.dialect == Dialect::Cuda)
                return {type == Type::F32
                            ? fmt::format("__int_as_float({})", std::bit_cast<int>(static_cast<float>(value)))
                            : fmt::format("__longlong_as_double({})", std::bit_cast<long>(value))};
            return signedText(fmt::format("{}__builtin_{}{}({})", std::signbit(value) ? "-" : "",
                                          std::isnan(value) ? "nan" : "inf", type == Type::F32 ? "f" : "",
                                          std::isnan(value) ? "\"\"" : ""));
        }
        std::string text =
            type == Type::F32 ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
        if (text.find_first_of(".e") == std::string::npos) text += ".0";
        return signedText(type == Type::F32 ? text + 'f' : text);
    }

    Text spellLoad(const Load& load) const {
        std::string text = m_printer.identifier ? m_printer.identifier(load.name) : load.name;
        for (const ExprRef& subscript : load.index) text += '[' + spell(subscript).text + ']';
        return {text};
    }

    Text spellCall(std::string_view function, const std::vector<ExprRef>& arguments) const {
        std::vector<std::string> texts;
        texts.reserve(arguments.size());
        for (const ExprRef& argument : arguments) texts.push_back(spell(argument).text);
        return {fmt::format("{}({})", function, fmt::join(texts, ", "))};
    }

    Text spellApply(const Apply& apply, Type type) const {
        if (const std::string_view helper = helperFor(apply.op); !helper.empty())
            return spellCall(helper, apply.operands);
        const Text first = spell(apply.operands.front());
        if (apply.op == Op::Cast)
            return {fmt::format("({}){}", spelling(type), first.atLeast(Binding::Prefix)), Binding::Prefix};
        if (apply.op == Op::Select)
            return {fmt::format("{} ? {} : {}", first.atLeast(Binding::Or),
                                spell(apply.operands[1]).atLeast(Binding::Or),
                                spell(apply.operands[2]).atLeast(Binding::Or)),
                    Binding::Select};
        const Text symbol = symbolOf(apply.op);
        if (symbol.binding == Binding::Prefix)
            return {symbol.text + first.atLeast(Binding::Primary), Binding::Prefix};
        const auto [left, right] = operandBindings(symbol.binding);
        return {fmt::format("{} {} {}", first.atLeast(left), symbol.text,
                            spell(apply.operands[1]).atLeast(right)),
                symbol.binding};
    }

    /// Asks for parentheses wherever compilers would warn without them, too.
    static std::pair<Binding, Binding> operandBindings(Binding binding) {
        switch (binding) {
        case Binding::Sum: return {Binding::Sum, Binding::Product};
        case Binding::Product: return {Binding::Product, Binding::Prefix};
        case Binding::Comparison: return {Binding::Shift, Binding::Shift};
        case Binding::And: return {Binding::And, Binding::And};
        case Binding::Or: return {Binding::Bitwise, Binding::Bitwise};
        default: return {Binding::Prefix, Binding::Prefix};
        }
    }

    const ExprPrinter& m_printer;
};

} // namespace

std::string ExprPrinter::operator()(const ExprRef& expr) const { return Speller(*this).spell(expr).text; }

std::string ExprPrinter::assignment(const ExprRef& target, const ExprRef& value) const {
    const auto* update = value->as<Apply>();
    if (update && update->op >= Op::Add && update->op <= Op::BitXor && sameValue(update->operands[0], target))
        return fmt::format("{} {}= {}", (*this)(target), symbolOf(update->op).text,
                           (*this)(update->operands[1]));
    return fmt::format("{} = {}", (*this)(target), (*this)(value));
}

std::string_view helperFor(Op op) {
    switch (op) {
    case Op::Min: return "min_of";
    case Op::Max: return "max_of";
    case Op::FloorDivide: return "floor_div";
    default: return {};
    }
}

} // namespace heddle::scalar
