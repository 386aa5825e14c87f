#pragma once

#include "target/target.h"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace heddle {

/// A program and how to compile it.
struct Source {
    std::string path;
    std::optional<std::string> text; ///< The editor's text, which stands in for the file at `path`.
    std::vector<std::string> otherFiles;
    std::vector<std::string> includeFolders;
    std::vector<std::string> defines; ///< `NAME` or `NAME=VALUE`.
    std::string entry;                ///< The function to optimise. Empty: the likeliest one.
    /// Values for the entry's scalar parameters. With any, inputs are generated instead of captured.
    std::map<std::string, std::string> settings;
    std::map<std::string, std::string> inputs; ///< A `.npy` file for each array parameter named.
    bool operator==(const Source&) const = default;
};

/// One way to run a program.
struct Variant {
    std::string label;
    Target target = Target::Cpu;
    bool exact = false;
    bool automatic = true;  ///< Start with the optimiser's recipe, instead of the program as written.
    std::string recipe;     ///< Further steps, as recipe text.
    std::string recipeFile; ///< Where `recipe` came from, for messages.
    bool operator==(const Variant&) const = default;
};

/// A variant, stopped after some of its steps.
struct Request {
    Source source;
    Variant variant;
    std::optional<int> position; ///< How many steps to apply. Unset: all of them.
};

/// The forms that a kernel can be read in.
enum class Form { C, Cuda, Ptx, Llvm, Assembly };

} // namespace heddle
