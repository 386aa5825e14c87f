#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heddle {

/// One word of a step: `S0.i`, or `S0.i=32`.
struct Argument {
    std::string name;
    std::string value; ///< Empty if the word has no `=`.
    bool operator==(const Argument&) const = default;
};

/// One line of a recipe, such as `tile S0.i=32 S0.j=32`. The step table gives it its meaning.
struct Step {
    std::string name;
    std::vector<Argument> arguments;
    bool operator==(const Step&) const = default;
};

using Recipe = std::vector<Step>;

/// A step with the place it was read from.
struct RecipeLine {
    Step step;
    int line = 0;
};

/// Reads a step per line; `#` starts a comment. Throws `Error`, naming `file`, on a malformed line.
std::vector<RecipeLine> parseRecipe(std::string_view text, const std::string& file = {});

/// Reads exactly one step.
Step parseStep(std::string_view text);

std::string toText(const Step& step);
std::string toText(const Recipe& recipe);

} // namespace heddle
