#include "scalar/maths.h"

#include <array>

namespace heddle::scalar {
namespace {

constexpr std::array<MathsFunction, 39> floatFunctions{{
    {"acos"},     {"acosh"}, {"asin"},        {"asinh"}, {"atan"},   {"atan2", 2},  {"atanh"},   {"cbrt"},
    {"ceil"},     {"cos"},   {"copysign", 2}, {"cosh"},  {"erf"},    {"erfc"},      {"exp"},     {"exp2"},
    {"expm1"},    {"fabs"},  {"fdim", 2},     {"floor"}, {"fma", 3}, {"fmax", 2},   {"fmin", 2}, {"fmod", 2},
    {"hypot", 2}, {"log"},   {"log10"},       {"log1p"}, {"log2"},   {"nearbyint"}, {"pow", 2},  {"rint"},
    {"round"},    {"sin"},   {"sinh"},        {"sqrt"},  {"tan"},    {"tanh"},      {"trunc"},
}};

} // namespace

std::optional<MathsFunction> findMathsFunction(std::string_view name) {
    if (name == "abs") return MathsFunction{"abs", 1, Type::I32};
    if (name == "labs" || name == "llabs") return MathsFunction{"abs", 1, Type::I64};
    for (const MathsFunction& function : floatFunctions)
        for (const Type type : {Type::F64, Type::F32})
            if (name.starts_with(function.stem) && name == mathsName(function.stem, type))
                return MathsFunction{function.stem, function.arguments, type};
    return std::nullopt;
}

std::string mathsName(std::string_view stem, Type type) {
    switch (type) {
    case Type::F32: return std::string(stem) + 'f';
    case Type::LongDouble: return std::string(stem) + 'l';
    case Type::I64: return 'l' + std::string(stem);
    default: return std::string(stem);
    }
}

} // namespace heddle::scalar
