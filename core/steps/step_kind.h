#pragma once

#include "loop/tree.h"
#include "recipe/decision.h"
#include "recipe/recipe.h"
#include "target/target.h"

#include <fmt/core.h>

namespace heddle::steps {

/// One typed parameter of a step.
struct Parameter {
    enum Kind {
        Statement, ///< `S0`
        Loop,      ///< `S0.i`
        SizedLoop, ///< `S0.i=32`
        Array,     ///< `A`
        Option     ///< `name=1` or `name=1,2`
    };
    Kind kind = Loop;
    int least = 1;
    int most = 1;
    std::string_view name; ///< Of an option.
};

inline constexpr int many = 64;

/// A step's words, resolved in one region.
struct Arguments {
    Target target = Target::Cpu;
    loop::Names statements;
    std::vector<loop::Loop> loops;
    std::vector<long> sizes; ///< One for each sized loop.
    loop::Names arrays;
    std::map<std::string, std::vector<long>> options;
};

/// What a menu is asked about: a loop or, without one, a statement.
struct Subject {
    const loop::Region& region;
    Target target = Target::Cpu;
    std::string statement;
    std::optional<loop::Loop> loop;
};

/// Everything about one kind of step. The parser, the menus and the reference page all read this.
struct StepKind {
    std::string_view name;
    std::vector<Parameter> parameters;
    std::string_view help;
    std::string_view example;
    std::optional<Target> onlyOn;
    /// Rewrites the region, or throws `Refused`. The result is judged afterwards by `loop::findFault`.
    loop::Region (*apply)(const loop::Region&, const Arguments&) = nullptr;
    /// The arguments worth offering for a subject, each as the text after the step's name.
    std::vector<std::string> (*offer)(const Subject&) = nullptr;
    /// Recipes to try in place of a refused step of this kind, with what to say of each.
    std::vector<std::pair<Recipe, std::string>> (*remedies)(const loop::Region&, const Arguments&,
                                                            const Step&) = nullptr;

    /// The first sentence of the help.
    std::string_view summary() const {
        return help.substr(0, std::min(help.find(". "), help.size() - 1) + 1);
    }
};

/// The `S0` of `S0.i`, or of `S0`.
inline std::string statementIn(const std::string& word) { return word.substr(0, word.rfind('.')); }

/// Thrown by a step that has no meaning where it is asked for.
struct Refused {
    Refusal refusal;
};

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> clause, Values&&... values) {
    throw Refused{{fmt::format(clause, std::forward<Values>(values)...)}};
}

} // namespace heddle::steps
