#include "codegen/identifiers.h"

#include "base/names.h"
#include "scalar/maths.h"

#include <fmt/core.h>

namespace heddle::codegen {
namespace {

constexpr std::string_view reservedWords =
    // C++ and C23
    " alignas alignof and and_eq bitand bitor bool catch char8_t char16_t char32_t class compl concept "
    "consteval"
    " constexpr constinit const_cast co_await co_return co_yield decltype delete dynamic_cast explicit export"
    " false friend mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected "
    "public"
    " reinterpret_cast requires static_assert static_cast template this thread_local throw true try typeid"
    " typename using virtual wchar_t xor xor_eq NULL"
    // CUDA
    " threadIdx blockIdx blockDim gridDim warpSize"
    // Generated code's helpers
    " min_of max_of floor_div ranges_overlap allocate_range release_range ";

bool needsChanging(const std::string& name) {
    const bool widenedMaths =
        name.ends_with('l') && scalar::findMathsFunction(name.substr(0, name.size() - 1));
    return reservedWords.find(' ' + name + ' ') != std::string_view::npos || name.starts_with("__") ||
           name.starts_with("heddle_") || name.starts_with("CUDA") || scalar::findMathsFunction(name) ||
           widenedMaths || inAscii(name) != name;
}

} // namespace

Identifiers::Identifiers(const std::set<std::string>& names) {
    std::set<std::string> taken = names;
    for (const std::string& name : names)
        if (needsChanging(name))
            m_changed[name] = *taken
                                   .insert(freshName("my_" + inAscii(name),
                                                     [&](const std::string& candidate) {
                                                         return taken.contains(candidate);
                                                     }))
                                   .first;
}

std::string Identifiers::operator()(const std::string& name) const {
    const auto changed = m_changed.find(name);
    return changed == m_changed.end() ? name : changed->second;
}

std::string inAscii(const std::string& name) {
    std::string ascii;
    for (const char byte : name) {
        const auto code = static_cast<unsigned char>(byte);
        ascii += code < 0x80 && byte != '$' ? std::string(1, byte) : fmt::format("x{:x}", code);
    }
    return ascii;
}

} // namespace heddle::codegen
