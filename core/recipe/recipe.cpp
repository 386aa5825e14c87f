#include "recipe/recipe.h"

#include "base/diagnostic.h"

#include <regex>
#include <sstream>

namespace heddle {

std::vector<RecipeLine> parseRecipe(std::string_view text, const std::string& file) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
    if (text.find('\0') != std::string_view::npos)
        throw Error(Problem::InvalidInput, "the recipe is not UTF-8 text", {}, file);
    static const std::regex lineEnd("\r\n?");
    std::vector<RecipeLine> steps;
    std::istringstream lines(std::regex_replace(std::string(text), lineEnd, "\n"));
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        ++number;
        std::istringstream words(line.substr(0, line.find('#')));
        Step step;
        if (!(words >> step.name)) continue;
        for (std::string word; words >> word;) {
            const std::size_t equals = word.find('=');
            if (equals == 0 || equals == word.size() - 1)
                throw Error(Problem::InvalidInput, "write NAME=VALUE with no space around the '='",
                            {.line = number}, file);
            step.arguments.push_back(
                {word.substr(0, equals), equals == std::string::npos ? "" : word.substr(equals + 1)});
        }
        steps.push_back({std::move(step), number});
    }
    return steps;
}

Step parseStep(std::string_view text) {
    std::vector<RecipeLine> lines = parseRecipe(text);
    if (lines.size() != 1) throw Error(Problem::InvalidInput, "expected exactly one step");
    return std::move(lines.front().step);
}

std::string toText(const Step& step) {
    std::string text = step.name;
    for (const Argument& argument : step.arguments)
        text += ' ' + argument.name + (argument.value.empty() ? "" : '=' + argument.value);
    return text;
}

std::string toText(const Recipe& recipe) {
    std::string text;
    for (const Step& step : recipe) text += toText(step) + '\n';
    return text;
}

} // namespace heddle
