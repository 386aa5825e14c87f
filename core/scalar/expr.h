#pragma once

#include "base/diagnostic.h"
#include "scalar/type.h"

#include <functional>
#include <memory>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace heddle::scalar {

struct Expr;
using ExprRef = std::shared_ptr<const Expr>;

/// Each has C's meaning. Conversions are explicit, and floating-point operands keep their grouping.
enum class Op {
    Cast,
    Negate,
    Not,
    Complement,
    Add,
    Subtract,
    Multiply,
    Divide,    ///< Integers round towards zero.
    Remainder, ///< Takes the sign of the dividend.
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,    ///< Evaluates its second operand only if the first holds.
    Or,     ///< Evaluates its second operand only if the first does not hold.
    Select, ///< Evaluates only the operand that it chooses.
    Min,    ///< Of integers, as are the next two.
    Max,
    FloorDivide ///< By a positive divisor.
};

/// For an unsigned type, the value modulo 2^64.
struct Integer {
    long value = 0;
    bool operator==(const Integer&) const = default;
};
struct Real {
    double value = 0;
};
/// The value of an array element or, with no index, of a variable.
struct Load {
    std::string name;
    std::vector<ExprRef> index;
};
struct Apply {
    Op op;
    std::vector<ExprRef> operands;
};
/// A function of the maths table or, in generated code, any function.
struct Call {
    std::string function;
    std::vector<ExprRef> arguments;
};

/// An expression with no side effect.
struct Expr {
    std::variant<Integer, Real, Load, Apply, Call> node;
    Type type = Type::I64;
    Span origin;

    template <class Node>
    const Node* as() const {
        return std::get_if<Node>(&node);
    }
};

ExprRef make(Expr expr);
ExprRef integer(long value, Type type = Type::I64);
ExprRef variable(std::string name, Type type = Type::I64);
ExprRef element(std::string array, std::vector<ExprRef> index, Type type);
ExprRef call(std::string function, std::vector<ExprRef> arguments, Type type = Type::I64);

/// `value` as `type`, which is `value` itself if it has that type.
ExprRef cast(Type type, const ExprRef& value);

/// An operation on subscripts and bounds, which are all `long`. Folds constants, zeros and ones.
ExprRef onIndices(Op op, const ExprRef& left, const ExprRef& right);

bool isComparison(Op op);

/// The operands, subscripts or arguments.
const std::vector<ExprRef>& childrenOf(const Expr& expr);

/// Visits `expr` and then all below it.
void forEachPart(const ExprRef& expr, const std::function<void(const ExprRef&)>& visit);

/// The variables and arrays that an expression reads.
std::set<std::string> namesIn(const ExprRef& expr);

/// Gives an expression's replacement, or null to leave it and go on into its children.
using Rewriter = std::function<ExprRef(const ExprRef&)>;
ExprRef rewrite(const ExprRef& expr, const Rewriter& replace);
ExprRef rewriteChildren(const ExprRef& expr, const Rewriter& replace);

/// Whether the two are the same expression, wherever they were written.
bool sameValue(const ExprRef& first, const ExprRef& second);

} // namespace heddle::scalar
