#include "steps/table.h"

#include "base/numbers.h"
#include "steps/kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace heddle::steps {
namespace {

constexpr long largestNumber = 1 << 20;

template <class... Values>
[[noreturn]] void reject(fmt::format_string<Values...> message, Values&&... values) {
    throw Error(Problem::InvalidInput, fmt::format(message, std::forward<Values>(values)...));
}

bool fits(const Parameter& parameter, const Argument& word) {
    const bool namesLoop = word.name.find('.') != std::string::npos;
    switch (parameter.kind) {
    case Parameter::Loop: return namesLoop && word.value.empty();
    case Parameter::SizedLoop: return namesLoop && !word.value.empty();
    case Parameter::Option: return word.name == parameter.name && !word.value.empty();
    default: return !namesLoop && word.value.empty();
    }
}

long numberIn(const std::string& text, long least) {
    const std::optional<long> number = parseNumber<long>(text);
    if (!number || *number < least || *number > largestNumber)
        reject("'{}' is not a whole number from {} to {}", text, least, largestNumber);
    return *number;
}

std::string statementNamed(const loop::Region& region, const std::string& name) {
    if (!region.model->find(name))
        reject("there is no statement {} among {}", name,
               fmt::join(loop::statementsUnder(loop::topOf(region.schedule)), ", "));
    return name;
}

loop::Loop loopNamed(const loop::Region& region, const std::string& name) {
    const std::size_t dot = name.rfind('.');
    const std::string statement = statementNamed(region, name.substr(0, dot));
    if (const auto found = loop::findLoop(region.schedule, statement, name.substr(dot + 1))) return *found;
    loop::Names known;
    for (const loop::Loop& around : loop::loopsAround(region.schedule, statement))
        known.push_back(statement + '.' + around.info().names.at(statement));
    if (known.empty()) reject("{} is not in any loop that can be transformed", statement);
    reject("there is no loop {}; those around {} are {}", name, statement, fmt::join(known, ", "));
}

void bind(const loop::Region& region, const Parameter& parameter, const Argument& word, Arguments& bound) {
    switch (parameter.kind) {
    case Parameter::Statement: bound.statements.push_back(statementNamed(region, word.name)); break;
    case Parameter::SizedLoop: bound.sizes.push_back(numberIn(word.value, 1)); [[fallthrough]];
    case Parameter::Loop: {
        const loop::Loop named = loopNamed(region, word.name);
        if (std::ranges::count(bound.loops, named) != 0) reject("the loop {} is named twice", word.name);
        bound.loops.push_back(named);
        break;
    }
    case Parameter::Array:
        if (!region.model->arrays.contains(word.name))
            reject("'{}' is not an array of the region, or a variable that it writes", word.name);
        bound.arrays.push_back(word.name);
        break;
    case Parameter::Option: {
        std::istringstream numbers(word.value);
        for (std::string number; std::getline(numbers, number, ',');)
            bound.options[word.name].push_back(numberIn(number, -largestNumber));
        break;
    }
    }
}

} // namespace

const std::vector<StepKind>& allSteps() {
    static const std::vector<StepKind> table{
        fuseStep(),      distributeStep(), interchangeStep(), reorderStep(),    reverseStep(),
        tileStep(),      rescheduleStep(), parallelStep(),    vectorizeStep(),  unrollStep(),
        unrollJamStep(), vectorJamStep(),  privatiseStep(),   contractStep(),   stageStep(),
        mapStep(),       blocksStep(),     threadsStep(),     stageSharedStep()};
    return table;
}

const StepKind& kindOf(const Step& step) {
    const auto found = std::ranges::find(allSteps(), step.name, &StepKind::name);
    if (found != allSteps().end()) return *found;
    std::vector<std::string_view> names;
    std::ranges::transform(allSteps(), std::back_inserter(names), &StepKind::name);
    reject("there is no step '{}'; choose from: {}", step.name, fmt::join(names, ", "));
}

std::string usageOf(const StepKind& kind) {
    static constexpr std::array words{"STATEMENT", "LOOP", "LOOP=N", "ARRAY", "=N"};
    std::string usage(kind.name);
    for (const Parameter& parameter : kind.parameters) {
        const std::string word = std::string(parameter.name) + words.at(parameter.kind);
        for (int count = 0; count < parameter.least; ++count) usage += ' ' + word;
        if (parameter.least == 0)
            usage += fmt::format(" [{}{}]", word, parameter.most > 1 ? "..." : "");
        else if (parameter.most > parameter.least)
            usage += "...";
    }
    return usage;
}

Arguments bindArguments(const loop::Region& region, const Step& step, Target target) {
    const StepKind& kind = kindOf(step);
    Arguments bound{target};
    std::vector<Argument> words = step.arguments;
    bool complete = true;
    for (const Parameter& parameter : kind.parameters)
        for (int count = 0; count < parameter.most; ++count) {
            const auto word =
                std::ranges::find_if(words, [&](const Argument& at) { return fits(parameter, at); });
            if (word == words.end()) {
                complete = complete && count >= parameter.least;
                break;
            }
            bind(region, parameter, *word, bound);
            words.erase(word);
        }
    if (!complete || !words.empty())
        reject("write this step as '{}', as in '{}'", usageOf(kind), kind.example);
    return bound;
}

std::vector<Step> offersFor(const Subject& subject) {
    std::vector<Step> offers;
    for (const StepKind& kind : allSteps())
        if (kind.offer && kind.onlyOn.value_or(subject.target) == subject.target)
            for (const std::string& arguments : kind.offer(subject))
                offers.push_back(parseStep(fmt::format("{} {}", kind.name, arguments)));
    return offers;
}

std::string referencePage() {
    std::string page =
        "# Steps\n\nEvery step that a [recipe](recipes.md) can hold. This page is generated from the "
        "step table.\n";
    for (const StepKind& kind : allSteps())
        page += fmt::format("\n## {}\n\n`{}`{}\n\n{}\n\n```\n{}\n```\n", kind.name, usageOf(kind),
                            kind.onlyOn == Target::Cuda ? " (CUDA only)" : "", kind.help, kind.example);
    return page;
}

} // namespace heddle::steps
