#include "engine/workbench.h"

#include "engine/arguments.h"
#include "plan/optimiser.h"
#include "steps/table.h"

namespace heddle::engine {
namespace {

constexpr std::size_t mostStagesKept = 2000;
constexpr std::size_t mostSteps = 2000;

/// A guess for a size that the source computes in a way that cannot be followed.
constexpr long unknownSize = 1024;

} // namespace

Workbench::Workbench(isl::ctx context, Source source)
    : m_source(std::move(source)), m_read(c::readProgram(context, m_source)) {
    if (!m_read.program) return;
    try {
        checkSettings(m_read.program->function.entry, m_source);
    } catch (const Error& error) {
        m_read.diagnostics.push_back(error.diagnostics().front());
        m_read.program.reset();
    }
}

const c::Program& Workbench::program() const {
    if (!m_read.program) throw Error(m_read.diagnostics);
    return *m_read.program;
}

plan::Setting Workbench::settingFor(std::size_t region, Target target) const {
    plan::Setting setting{target, m_cpu, {}};
    for (const c::FreeVariable& free : program().function.stretches.at(region).free)
        if (free.extents.empty() && !isFloat(free.type))
            setting.sizes[free.name] = free.value.value_or(unknownSize);
    return setting;
}

Trace Workbench::start(Target target) {
    std::shared_ptr<const Stage>& stage = m_starts[target];
    if (!stage) stage = std::make_shared<const Stage>(Stage{program().regions});
    return {{stage}};
}

void Workbench::advance(Trace& trace, std::size_t region, const loop::Region& result,
                        const Decision& decision) {
    Stage next{trace.stages.back()->regions, trace.stages.back(), decision};
    next.regions.at(region) = result;
    const auto stage = std::make_shared<const Stage>(std::move(next));
    m_successors[{trace.stages.back().get(), decision.step}] = stage;
    trace.stages.push_back(stage);
}

const Trace& Workbench::optimised(Target target) {
    if (const auto known = m_optimised.find(target); known != m_optimised.end()) return known->second;
    Trace trace = start(target);
    for (std::size_t region = 0; region < program().regions.size(); ++region) {
        const plan::Plan plan = plan::optimise(program().regions[region], settingFor(region, target));
        auto state = plan.states.begin();
        for (const Decision& decision : plan.decisions) {
            trace.decisions.push_back(decision);
            if (decision.verdict != Verdict::Applied) continue;
            trace.steps.push_back(decision);
            advance(trace, region, *state++, decision);
        }
    }
    return m_optimised[target] = std::move(trace);
}

void Workbench::apply(const RecipeLine& line, const Variant& variant, Trace& trace) {
    const std::shared_ptr<const Stage> before = trace.stages.back();
    const auto record = [&](const Decision& decision) {
        trace.steps.push_back(decision);
        trace.decisions.push_back(decision);
    };
    if (const auto known = m_successors.find({before.get(), toText(line.step)});
        known != m_successors.end()) {
        trace.stages.push_back(known->second);
        record(known->second->decision);
        return;
    }
    const std::size_t index = steps::regionOf(before->regions, line.step);
    const loop::Region& region = before->regions[index];
    Refusal refusal;
    Diagnostic diagnostic{Problem::StepRefused, variant.recipeFile, {.line = line.line}};
    try {
        const steps::Outcome outcome = steps::apply(region, line.step, variant.target);
        if (const auto* result = std::get_if<loop::Region>(&outcome)) {
            record(steps::decisionOn(line.step, Verdict::Applied,
                                     {std::string(steps::kindOf(line.step).summary())}));
            advance(trace, index, *result, trace.steps.back());
            return;
        }
        refusal = std::get<Refusal>(outcome);
        steps::addRemedy(refusal, region, line.step, variant.target);
    } catch (const Error& error) {
        refusal = {fmt::format("In '{}': {}.", toText(line.step), error.what())};
        diagnostic.problem = Problem::InvalidInput;
    }
    // A step that was not read from a file is reported at the code that it is about.
    if (variant.recipeFile.empty()) {
        const std::string named = line.step.arguments.empty() ? "" : line.step.arguments.front().name;
        const loop::Statement* statement = region.model->find(steps::statementIn(named));
        diagnostic.file = m_source.path;
        diagnostic.where = refusal.witness ? refusal.witness->second.where
                           : statement     ? statement->where
                                           : Span{};
    }
    diagnostic.message = refusal.reason;
    trace.diagnostics.push_back(std::move(diagnostic));
    record(steps::decisionOn(line.step, Verdict::Refused, refusal));
    trace.stages.push_back(before);
}

Trace Workbench::replay(const Variant& variant) {
    if (m_successors.size() > mostStagesKept) {
        m_successors.clear();
        m_optimised.clear();
    }
    const std::vector<RecipeLine> lines = parseRecipe(variant.recipe, variant.recipeFile);
    if (lines.size() > mostSteps)
        throw Error(Problem::InvalidInput, fmt::format("a recipe has at most {} steps", mostSteps), {},
                    variant.recipeFile);
    Trace trace = variant.automatic ? optimised(variant.target) : start(variant.target);
    for (const RecipeLine& line : lines) apply(line, variant, trace);
    return trace;
}

} // namespace heddle::engine
