#include "scalar/type.h"

#include <array>

namespace heddle::scalar {
namespace {

struct Facts {
    std::string_view spelling;
    int bytes;
};

constexpr std::array<Facts, 12> facts{{{"bool", 1},
                                       {"signed char", 1},
                                       {"short", 2},
                                       {"int", 4},
                                       {"long", 8},
                                       {"unsigned char", 1},
                                       {"unsigned short", 2},
                                       {"unsigned", 4},
                                       {"unsigned long", 8},
                                       {"float", 4},
                                       {"double", 8},
                                       {"long double", 16}}};

} // namespace

int byteSize(Type type) { return facts.at(static_cast<std::size_t>(type)).bytes; }
bool isFloat(Type type) { return type >= Type::F32; }
bool isUnsigned(Type type) { return type == Type::Bool || (type >= Type::U8 && type <= Type::U64); }
std::string_view spelling(Type type) { return facts.at(static_cast<std::size_t>(type)).spelling; }

} // namespace heddle::scalar
