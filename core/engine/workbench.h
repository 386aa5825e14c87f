#pragma once

#include "frontend/c/program.h"
#include "plan/planner.h"
#include "snapshot/snapshot.h"

namespace heddle::engine {

/// The program after some steps.
struct Stage {
    std::vector<loop::Region> regions;
    std::shared_ptr<const Stage> previous;
    Decision decision; ///< That led here from `previous`.

    /// What the panes show of it, once it has been asked for.
    mutable std::optional<Snapshot> views;
};

/// A variant's whole recipe, applied.
struct Trace {
    std::vector<std::shared_ptr<const Stage>> stages; ///< One before each step, and one after the last.
    std::vector<Decision> steps;
    std::vector<Decision> decisions;
    std::vector<Diagnostic> diagnostics;
};

/// One program, with every state that its recipes have reached. Recipes that start alike share states.
class Workbench {
public:
    /// `source` has its text.
    Workbench(isl::ctx context, Source source);

    const Source& source() const { return m_source; }
    const c::Read& read() const { return m_read; }

    /// Throws the diagnostics if the source has errors.
    const c::Program& program() const;

    plan::Setting settingFor(std::size_t region, Target target) const;
    Trace replay(const Variant& variant);

private:
    const Trace& optimised(Target target);
    Trace start(Target target);
    void apply(const RecipeLine& line, const Variant& variant, Trace& trace);
    void advance(Trace& trace, std::size_t region, const loop::Region& result, const Decision& decision);

    Source m_source;
    c::Read m_read;
    CpuModel m_cpu = CpuModel::host();
    std::map<Target, std::shared_ptr<const Stage>> m_starts;
    std::map<Target, Trace> m_optimised;
    std::map<std::pair<const Stage*, std::string>, std::shared_ptr<const Stage>> m_successors;
};

} // namespace heddle::engine
