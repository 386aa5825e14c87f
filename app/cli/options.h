#pragma once

#include <optional>
#include <string>
#include <vector>

namespace heddle::cli {

/// The command line, as typed.
struct Options {
    std::vector<std::string> files;
    std::vector<std::string> linkedFiles; ///< For `test`, where each of `files` is a program of its own.
    std::vector<std::string> includeFolders;
    std::vector<std::string> defines;
    std::string entry;
    std::vector<std::string> settings;
    std::vector<std::string> inputs;
    std::vector<std::string> targets;
    std::vector<std::string> recipes;
    std::vector<std::string> steps;
    bool exact = false;
    bool json = false;
    std::optional<double> timeLimit;
    std::string what;
    std::vector<std::string> programArguments;
};

} // namespace heddle::cli
