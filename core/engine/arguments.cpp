#include "engine/arguments.h"

#include "base/numbers.h"
#include "cost/estimates.h"
#include "loop/affine.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::engine {

using scalar::ExprRef;

namespace {

bool fits(long value, scalar::Type type) {
    const int bits = type == scalar::Type::Bool ? 1 : 8 * byteSize(type) - (isUnsigned(type) ? 0 : 1);
    if (isUnsigned(type) && value < 0) return false;
    return bits >= 63 || (value < (1L << bits) && value >= -(1L << bits));
}

std::optional<long> evaluate(isl::ctx context, const ExprRef& expr, const cost::Sizes& sizes) {
    if (!expr) return std::nullopt;
    const ExprRef closed = rewrite(expr, [&](const ExprRef& part) -> ExprRef {
        const auto* load = part->as<scalar::Load>();
        const auto size = load ? sizes.find(load->name) : sizes.end();
        return size == sizes.end() ? nullptr : scalar::integer(size->second);
    });
    const auto value = loop::AffineReader(context, [](const std::string&) { return false; }).value(closed);
    if (!value || value->value.max_val().abs().gt(loop::sizeLimit)) return std::nullopt;
    return loop::constantValue(value->value);
}

/// Grows the arguments to cover what one region does with them.
class RegionNeeds {
public:
    RegionNeeds(const c::Stretch& stretch, const loop::Model& model) : m_stretch(stretch), m_model(model) {
        for (const c::FreeVariable& free : stretch.free)
            if (free.value) m_sizes[free.name] = *free.value;
    }

    /// Whether the assumptions can hold at these sizes.
    bool plausible() const { return !cost::atSizes(m_model.assumed(), m_sizes).is_empty(); }

    /// False if that depends on something unknown.
    bool cover(int parameter, const std::string& spelling, measure::GeneratedArgument& argument) const {
        const auto free = std::ranges::find(m_stretch.free, spelling, &c::FreeVariable::spelling);
        if (free == m_stretch.free.end() || free->extents.empty()) return true;
        if (free->parameter != parameter) return false;
        limitIndices(free->name, argument);
        const isl::set touched = cost::atSizes(m_model.footprint(m_model.arrays.at(free->name)), m_sizes);
        if (touched.is_empty()) return true;
        if (!loop::isBounded(touched)) return false;
        ExprRef row = scalar::integer(1);
        const std::vector<ExprRef>& extents = m_model.arrays.at(free->name).extents;
        for (std::size_t at = 1; at < extents.size(); ++at)
            row = onIndices(scalar::Op::Multiply, row, extents[at]);
        const auto rowsUpTo = [&](const isl::val& count) {
            return evaluate(
                m_model.context,
                scalar::make({scalar::Apply{scalar::Op::Multiply, {row, scalar::integer(count.num_si())}}}),
                m_sizes);
        };
        const std::optional<long> first = rowsUpTo(touched.dim_min_val(0));
        const std::optional<long> end = rowsUpTo(touched.dim_max_val(0).add(1));
        if (!first || !end) return false;
        argument.first = std::min(argument.first, *first);
        argument.end = std::max(argument.end, *end);
        return true;
    }

private:
    void limitIndices(const std::string& array, measure::GeneratedArgument& argument) const {
        for (const loop::Statement& statement : m_model.statements)
            for (const loop::Access& access : statement.accesses) {
                const std::vector<ExprRef>& subscripts = childrenOf(*access.reference);
                for (std::size_t at = 0; at < subscripts.size(); ++at) {
                    if (!namesIn(subscripts[at]).contains(array)) continue;
                    if (const auto extent =
                            evaluate(m_model.context, m_model.arrays.at(access.array).extents[at], m_sizes))
                        argument.indexLimit = std::min(argument.indexLimit.value_or(*extent), *extent);
                }
            }
    }

    const c::Stretch& m_stretch;
    const loop::Model& m_model;
    cost::Sizes m_sizes;
};

} // namespace

void checkSettings(const c::EntryPoint& entry, const Source& source) {
    const auto parameterNamed = [&](const std::string& name, bool pointer) {
        const auto found = std::ranges::find(entry.parameters, name, &c::Variable::name);
        if (found == entry.parameters.end() || found->isPointer != pointer || !found->type)
            throw Error(
                Problem::InvalidInput,
                fmt::format("{} has no {} parameter '{}'", entry.name, pointer ? "array" : "scalar", name),
                {.line = entry.body.line}, source.path);
        return *found->type;
    };
    for (const auto& [name, file] : source.inputs) parameterNamed(name, true);
    for (const auto& [name, text] : source.settings) {
        const scalar::Type type = parameterNamed(name, false);
        const std::optional<long> whole = parseNumber<long>(text);
        if (isFloat(type) ? !parseNumber<double>(text) : !whole || !fits(*whole, type))
            throw Error(Problem::InvalidInput,
                        fmt::format("'{}' is not a value for '{} {}'", text, spelling(type), name),
                        {.line = entry.body.line}, source.path);
    }
}

std::vector<measure::GeneratedArgument> generatedArguments(const c::Program& program, const Source& source) {
    const c::Function& function = program.function;
    const auto fail = [&](Problem problem, const std::string& message) {
        return Error(problem, message, {.line = function.entry.body.line}, source.path);
    };
    std::vector<RegionNeeds> regions;
    for (std::size_t at = 0; at < program.regions.size(); ++at)
        if (!regions.emplace_back(function.stretches[at], *program.regions[at].model).plausible())
            throw fail(Problem::InvalidInput,
                       "at these sizes a subscript leaves its row, or a bound wraps around");
    cost::Sizes sizes;
    for (std::size_t at = 0; at < function.parameters.size(); ++at)
        if (const std::optional<long> value = function.parameters[at].value)
            sizes[function.entry.parameters[at].name] = *value;

    std::vector<measure::GeneratedArgument> arguments;
    for (std::size_t at = 0; at < function.parameters.size(); ++at) {
        const c::Variable& parameter = function.entry.parameters[at];
        const c::ParameterFacts& facts = function.parameters[at];
        measure::GeneratedArgument& argument = arguments.emplace_back();
        if (!parameter.type)
            throw fail(Problem::Unsupported,
                       fmt::format("no value can be made up for '{}'; add a main that calls {}",
                                   parameter.name, function.entry.name));
        if (!parameter.isPointer) {
            if (facts.value) argument.value = std::to_string(*facts.value);
            if (source.settings.contains(parameter.name)) argument.value = source.settings.at(parameter.name);
            continue;
        }
        const std::optional<long> declared =
            evaluate(program.regions.front().model->context, facts.elements, sizes);
        argument.end = std::max(0L, declared.value_or(0));
        bool known = !facts.usedOutsideStretches;
        for (const RegionNeeds& region : regions)
            known = region.cover(static_cast<int>(at), parameter.name, argument) && known;
        if (!known && !declared)
            throw fail(Problem::Unsupported, fmt::format("the size of '{0}' cannot be told; declare it as in "
                                                         "'{0}[n]', or add a main that calls {1}",
                                                         parameter.name, function.entry.name));
    }
    return arguments;
}

} // namespace heddle::engine
