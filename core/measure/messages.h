#pragma once

#include "measure/session.h"

#include <variant>

/// What the worker and its supervisor say to each other: one JSON value per line.
namespace heddle::measure {

/// The only thing that the worker is told.
struct Order {
    Job job;
    /// If set, run the program's `main` with these arguments and the first candidate, instead of measuring.
    std::optional<std::vector<std::string>> arguments;
};

/// The worker stops after a report, or diagnostics with an error among them.
using Event = std::variant<Progress, std::vector<Diagnostic>, Report>;

/// Each line ends with its line break. Strings keep their bytes, even those that are not UTF-8.
std::string encode(const Order& order);
std::string encode(const Event& event);
Order decodeOrder(std::string_view line);
Event decodeEvent(std::string_view line);

} // namespace heddle::measure
