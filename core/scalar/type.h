#pragma once

#include <string_view>

namespace heddle::scalar {

enum class Type { Bool, I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, LongDouble };

int byteSize(Type type);
bool isFloat(Type type);
bool isUnsigned(Type type);

/// The type's name in C and in CUDA C++, on a 64-bit Linux machine.
std::string_view spelling(Type type);

} // namespace heddle::scalar
