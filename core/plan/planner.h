#pragma once

#include "cost/estimates.h"
#include "steps/apply.h"

namespace heddle::plan {

/// What the optimiser plans for.
struct Setting {
    Target target = Target::Cpu;
    CpuModel cpu;
    cost::Sizes sizes;
};

/// What the optimiser did to a region.
struct Plan {
    std::vector<Decision> decisions;
    std::vector<loop::Region> states; ///< One after each decision that was applied.
};

/// A loop by name, which outlasts changes to the tree.
struct LoopName {
    std::string statement;
    std::string counter;

    LoopName(std::string ofStatement, std::string called)
        : statement(std::move(ofStatement)), counter(std::move(called)) {}
    LoopName(const loop::Loop& loop) // NOLINT(google-explicit-constructor)
        : LoopName(loop.firstStatement(), loop.counter()) {}

    std::string text() const { return statement + '.' + counter; }
    bool operator==(const LoopName&) const = default;
};

/// Writes a recipe by applying the steps that a user could, and keeps the reason for each.
class Planner {
public:
    Planner(loop::Region region, const Setting& setting) : m_region(std::move(region)), m_setting(setting) {}

    const loop::Region& region() const { return m_region; }
    const loop::Model& model() const { return *m_region.model; }
    const Setting& setting() const { return m_setting; }
    loop::Loop loopAt(const LoopName& name) const;

    /// Applies a step if it is legal, and records it either way.
    bool attempt(const std::string& step, const std::string& reason);

    /// The same, but a refusal is not worth recording.
    bool attemptQuietly(const std::string& step, const std::string& reason);

    /// The region as it would be after a step.
    std::optional<loop::Region> preview(const std::string& step) const;

    void accept(const Step& step, const loop::Region& result, const std::string& reason);
    void decline(const std::string& step, const std::string& reason);
    void record(Decision decision) { m_plan.decisions.push_back(std::move(decision)); }

    /// The loop that a step has just put in front of `name`, `levels` further out.
    LoopName outside(const LoopName& name, std::size_t levels = 1) const;

    /// The loops directly in a loop's body or, with none, at the top of the region.
    std::vector<LoopName> loopsIn(const std::optional<LoopName>& parent) const;

    Plan finish() && { return std::move(m_plan); }

private:
    loop::Region m_region;
    const Setting& m_setting;
    Plan m_plan;
};

/// The loops' names, each after a space.
std::string listed(const std::vector<LoopName>& loops);

} // namespace heddle::plan
