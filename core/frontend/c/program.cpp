#include "frontend/c/program.h"

#include "loop/extract.h"
#include "loop/signature.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace heddle::c {
namespace {

Splice spliceFor(const Stretch& stretch, const loop::Model& model, std::string symbol) {
    std::vector<std::string_view> types;
    std::vector<std::string> values;
    for (const loop::Port& port : signatureOf(model)) {
        const FreeVariable& free = *std::ranges::find(stretch.free, port.variable, &FreeVariable::name);
        const bool takesAddress = port.pointer && free.extents.empty();
        if (takesAddress && free.isRegister)
            throw Error(
                Problem::Unsupported,
                fmt::format("the region writes '{}', which cannot stay a register variable", free.spelling),
                stretch.where);
        types.push_back(port.pointer ? "void*" : spelling(port.type));
        values.push_back(
            fmt::format("{}{}{}", port.pointer ? "(void*)" : "", takesAddress ? "&" : "", free.spelling));
    }
    const std::string list = types.empty() ? "void" : fmt::to_string(fmt::join(types, ", "));
    return {stretch.where, symbol, fmt::format("int {}({});", symbol, list),
            fmt::format("{}({})", symbol, fmt::join(values, ", "))};
}

std::optional<loop::Region> regionOf(isl::ctx context, const Stretch& stretch, loop::StatementNamer& namer) {
    std::vector<loop::Array> outside;
    outside.reserve(stretch.free.size());
    for (const FreeVariable& free : stretch.free)
        outside.push_back({free.name, free.type, free.extents, false, free.readAfterwards, free.unaliased});
    loop::renewBudget(context);
    try {
        return extractRegion(context, stretch.code, outside, namer);
    } catch (const isl::exception&) {
        if (!loop::budgetSpent(context)) throw;
        throw Error(Problem::Unsupported, "the bounds and subscripts here are too intricate to analyse",
                    stretch.where);
    }
}

Program model(isl::ctx context, Function function, std::vector<Diagnostic>& warnings) {
    Program program{std::move(function), {}};
    EntryPoint& entry = program.function.entry;
    loop::StatementNamer namer(program.function.labels);
    for (Stretch& stretch : std::exchange(program.function.stretches, {})) {
        try {
            const std::optional<loop::Region> region = regionOf(context, stretch, namer);
            if (!region) continue;
            entry.splices.push_back(spliceFor(
                stretch, *region->model, fmt::format("heddle_{}_{}", entry.name, program.regions.size())));
            program.regions.push_back(*region);
            program.function.stretches.push_back(std::move(stretch));
        } catch (const Error& error) {
            if (program.function.marked) throw;
            warnings.push_back(leftAsWritten(error, stretch.where));
            for (ParameterFacts& parameter : program.function.parameters)
                parameter.usedOutsideStretches = true;
        }
    }
    if (program.regions.empty())
        throw Error(Problem::Unsupported, fmt::format("no loop of '{}' can be optimised", entry.name),
                    {entry.body.begin, entry.body.begin + 1, entry.body.line, entry.body.column});
    return program;
}

} // namespace

Diagnostic leftAsWritten(const Error& error, Span code) {
    const Diagnostic& cause = error.diagnostics().front();
    return {Problem::None,
            {},
            cause.where.line != 0 ? cause.where : code,
            fmt::format("the code from line {} runs as written: {}", code.line, cause.message)};
}

Read readProgram(isl::ctx context, const Source& source) {
    Parsed parsed = parse(source);
    Read read{std::move(parsed.diagnostics), std::move(parsed.entries), {}};
    try {
        if (parsed.function) read.program = model(context, std::move(*parsed.function), read.diagnostics);
    } catch (const Error& error) {
        std::ranges::copy(error.diagnostics(), std::back_inserter(read.diagnostics));
    }
    for (Diagnostic& diagnostic : read.diagnostics)
        if (diagnostic.file.empty()) diagnostic.file = source.path;
    return read;
}

} // namespace heddle::c
