#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace heddle {

/// The decimal number that is the whole of `text`, whatever the locale.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return value;
}

} // namespace heddle
