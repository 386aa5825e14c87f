#include "codegen/entry.h"
#include "codegen/printer.h"
#include "engine/views.h"

namespace heddle::engine {
namespace {

template <class AddEntry>
codegen::Module moduleOf(const c::Program& program, const std::vector<loop::Region>& regions,
                         const AddEntry& add) {
    codegen::Module module;
    for (std::size_t at = 0; at < regions.size(); ++at) {
        const c::Splice& splice = program.function.entry.splices[at];
        const isl::ctx context = regions[at].schedule.ctx();
        loop::renewBudget(context);
        try {
            add(module, regions[at], splice.symbol);
        } catch (const isl::exception&) {
            if (!loop::budgetSpent(context)) throw;
            loop::renewBudget(context);
            throw Error(Problem::Unsupported,
                        "generating code for this schedule takes more work than isl is allowed",
                        splice.where);
        }
    }
    return module;
}

} // namespace

Code codeOf(const c::Program& program, const Stage& stage, Target target) {
    const codegen::Module module =
        moduleOf(program, stage.regions,
                 [&](codegen::Module& into, const loop::Region& region, const std::string& symbol) {
                     codegen::addEntry(into, region, target, symbol);
                 });
    Code code{print(module, scalar::Dialect::C)};
    if (target == Target::Cuda) {
        code.cuda = print(module, scalar::Dialect::Cuda);
        code.kernels = static_cast<int>(module.kernels.size());
        return code;
    }
    for (const loop::Region& region : stage.regions)
        for (const isl::schedule_node& part : loop::partsOf(loop::topOf(region.schedule)))
            if (loop::Loop::at(part)) ++code.kernels;
    return code;
}

std::string wideCodeOf(const c::Program& program) {
    return print(moduleOf(program, program.regions, codegen::addWideEntry), scalar::Dialect::C).text;
}

} // namespace heddle::engine
