#include "plan/optimiser.h"

#include "plan/passes.h"

namespace heddle::plan {

Plan optimise(const loop::Region& region, const Setting& setting) {
    Planner planner(region, setting);
    const isl::ctx context = region.schedule.ctx();
    for (const auto pass : {privatiseTemporaries, restructure, fuseNests, contractTemporaries,
                            setting.target == Target::Cpu ? planForCpu : planForGpu}) {
        loop::renewBudget(context);
        try {
            pass(planner);
        } catch (const isl::exception&) {
            if (!loop::budgetSpent(context)) throw;
            // Every state on the way is valid, so the next pass can start from the last one.
            planner.record(
                {.rule = "optimise",
                 .verdict = Verdict::Declined,
                 .reason = "Part of the analysis took more work than isl is allowed, and was left out."});
        }
    }
    loop::renewBudget(context);
    return std::move(planner).finish();
}

} // namespace heddle::plan
