#include "engine/engine.h"

#include "base/files.h"
#include "codegen/entry.h"
#include "engine/arguments.h"
#include "engine/views.h"
#include "runtime/listings.h"
#include "steps/table.h"

#include <algorithm>

namespace heddle {

using engine::Stage;
using engine::Trace;
using engine::Workbench;

namespace {

std::size_t positionIn(const Trace& trace, const Request& request) {
    const auto last = static_cast<int>(trace.steps.size());
    return static_cast<std::size_t>(std::clamp(request.position.value_or(last), 0, last));
}

/// An error's diagnostics. Those with a line and no file are about the source.
std::vector<Diagnostic> diagnosticsOf(const Error& error, const Source& source) {
    std::vector<Diagnostic> diagnostics = error.diagnostics();
    for (Diagnostic& diagnostic : diagnostics)
        if (diagnostic.file.empty() && diagnostic.where.column != 0) diagnostic.file = source.path;
    return diagnostics;
}

const Snapshot& viewsOf(const Workbench& bench, const Stage& stage, Target target) {
    if (stage.views) return *stage.views;
    Snapshot views;
    engine::Code code = engine::codeOf(bench.program(), stage, target);
    views.c = std::move(code.c);
    views.cuda = std::move(code.cuda);
    views.kernels = code.kernels;
    views.graph = graphOf(bench, stage, target);
    for (const loop::Region& region : stage.regions) {
        loop::renewBudget(region.schedule.ctx());
        views.schedules.push_back(engine::treeOf(region, bench.source()));
    }
    return stage.views.emplace(std::move(views));
}

std::vector<Size> sizesOf(const c::Function& function) {
    std::vector<Size> sizes;
    for (std::size_t at = 0; at < function.parameters.size(); ++at)
        if (const std::optional<long> value = function.parameters[at].value)
            sizes.push_back({function.entry.parameters[at].name, *value});
    return sizes;
}

} // namespace

struct Engine::State {
    loop::IslContext context;
    std::unique_ptr<Workbench> bench;

    Workbench& benchFor(Source source) {
        if (!source.text) source.text = readFile(source.path);
        loop::renewBudget(context.get());
        if (!bench || bench->source() != source)
            bench = std::make_unique<Workbench>(context.get(), std::move(source));
        return *bench;
    }
};

Engine::Engine() : m_state(std::make_unique<State>()) {}
Engine::~Engine() = default;

Snapshot Engine::compile(const Request& request) {
    Snapshot snapshot;
    try {
        Workbench& bench = m_state->benchFor(request.source);
        snapshot.entries = bench.read().entries;
        Trace trace = bench.replay(request.variant);
        const std::size_t position = positionIn(trace, request);
        snapshot = viewsOf(bench, *trace.stages[position], request.variant.target);
        snapshot.diagnostics = bench.read().diagnostics;
        std::ranges::move(trace.diagnostics, std::back_inserter(snapshot.diagnostics));
        snapshot.entries = bench.read().entries;
        snapshot.entry = bench.program().function.entry.name;
        snapshot.sizes = sizesOf(bench.program().function);
        snapshot.steps = std::move(trace.steps);
        snapshot.position = static_cast<int>(position);
        snapshot.decisions = std::move(trace.decisions);
    } catch (const Error& error) {
        snapshot.diagnostics = diagnosticsOf(error, request.source);
    }
    snapshot.target = request.variant.target;
    return snapshot;
}

std::vector<Offer> Engine::offers(const Request& request, const std::string& subject) {
    std::vector<Offer> offers;
    try {
        const Trace trace = m_state->benchFor(request.source).replay(request.variant);
        const std::vector<loop::Region>& regions = trace.stages[positionIn(trace, request)]->regions;
        const loop::Region& region = regions[steps::regionOf(regions, {"", {{subject}}})];
        const std::string statement = steps::statementIn(subject);
        if (!region.model->find(statement)) return offers;
        const auto loop = statement == subject ? std::nullopt
                                               : loop::findLoop(region.schedule, statement,
                                                                subject.substr(statement.size() + 1));
        for (const Step& step : steps::offersFor({region, request.variant.target, statement, loop})) {
            const steps::Outcome outcome = steps::apply(region, step, request.variant.target);
            const auto* refusal = std::get_if<Refusal>(&outcome);
            offers.push_back({toText(step), std::string(steps::kindOf(step).summary()), !refusal,
                              refusal ? refusal->reason : ""});
        }
    } catch (const Error&) {
        // Nothing applies to a program that does not compile, and `compile` says why.
        offers.clear();
    }
    return offers;
}

Listing Engine::listing(const Request& request, Form form) {
    try {
        Variant variant = request.variant;
        if (form == Form::Cuda || form == Form::Ptx) variant.target = Target::Cuda;
        Workbench& bench = m_state->benchFor(request.source);
        const Trace trace = bench.replay(variant);
        // A position in the CPU's recipe means nothing in the GPU's.
        const Stage& stage = variant.target == request.variant.target
                                 ? *trace.stages[positionIn(trace, request)]
                                 : *trace.stages.back();
        const engine::Code code = stage.views ? engine::Code{stage.views->c, stage.views->cuda}
                                              : engine::codeOf(bench.program(), stage, variant.target);
        Listing listing = form == Form::C      ? code.c
                          : form == Form::Cuda ? code.cuda
                          : form == Form::Ptx  ? runtime::ptxListing(code.cuda.text, variant.exact)
                          : form == Form::Llvm ? runtime::llvmListing(code.c.text, variant.exact)
                                               : runtime::assemblyListing(code.c.text, variant.exact);
        std::ranges::copy(bench.read().diagnostics, std::back_inserter(listing.diagnostics));
        std::ranges::copy(trace.diagnostics, std::back_inserter(listing.diagnostics));
        return listing;
    } catch (const Error& error) {
        return {.diagnostics = diagnosticsOf(error, request.source)};
    }
}

Engine::Prepared Engine::prepare(const Source& source, const std::vector<Variant>& variants) {
    // The worker reads the headers afresh, so the model must not come from older ones.
    m_state->bench.reset();
    try {
        Workbench& bench = m_state->benchFor(source);
        const c::Program& program = bench.program();
        Prepared prepared{{bench.source(), program.function.entry}, bench.read().diagnostics};
        measure::Job& job = prepared.job;
        for (const Variant& variant : variants) {
            const Trace trace = bench.replay(variant);
            if (!trace.diagnostics.empty()) throw Error({trace.diagnostics.front()});
            engine::Code code = engine::codeOf(program, *trace.stages.back(), variant.target);
            job.candidates.push_back({variant.label, variant.target, variant.exact, std::move(code.c.text),
                                      std::move(code.cuda.text), code.kernels});
        }
        if (!program.function.calledByMain || !source.settings.empty() || !source.inputs.empty())
            job.generated = engine::generatedArguments(program, source);
        for (const loop::Region& region : program.regions)
            job.assumptions.push_back(codegen::assumptionsOf(*region.model));
        job.wide = engine::wideCodeOf(program);
        return prepared;
    } catch (const Error& error) {
        throw Error(diagnosticsOf(error, source));
    }
}

} // namespace heddle
