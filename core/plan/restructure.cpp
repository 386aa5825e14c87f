#include "cost/locality.h"
#include "loop/dependences.h"
#include "plan/passes.h"
#include "snapshot/figures.h"

#include <fmt/format.h>

#include <algorithm>

namespace heddle::plan {

using loop::Loop;
using loop::Names;

namespace {

/// The statements that do nearly all of a loop's work.
Names heaviestIn(const loop::Model& model, const Loop& loop, const cost::Sizes& sizes) {
    Names statements = loop::statementsUnder(loop.node());
    const double total = cost::instancesOf(model, statements, sizes);
    const auto count = static_cast<double>(statements.size());
    std::erase_if(statements, [&](const std::string& name) {
        return cost::instancesOf(model, {name}, sizes) * 2 * count < total;
    });
    return statements;
}

/// Whether any bound or subscript has a stride, a division or a remainder.
bool hasDivisions(const loop::Model& model, const Names& statements) {
    return std::ranges::any_of(statements, [&](const std::string& name) {
        return std::ranges::any_of(model.statement(name).accesses, [](const loop::Access& access) {
            return access.relation.wrap().involves_locals();
        });
    });
}

class Restructurer {
public:
    explicit Restructurer(Planner& planner) : m_planner(planner), m_sizes(planner.setting().sizes) {}

    void run() {
        visitAll(std::nullopt);
        for (const LoopName& nest : m_planner.loopsIn(std::nullopt)) rescheduleIfSequential(nest);
    }

private:
    const loop::Model& model() const { return m_planner.model(); }

    void visitAll(const std::optional<LoopName>& parent) {
        for (std::size_t at = 0; at < m_planner.loopsIn(parent).size();) {
            const LoopName name = m_planner.loopsIn(parent)[at];
            // After a split, the first of the copies stands where the loop stood.
            if (splitOnce(name)) continue;
            visitAll(name);
            ++at;
        }
    }

    /// Says so if parting two groups of statements would make a temporary far larger than the data.
    std::optional<std::string> objectionToParting(const Names& first, const Names& second) const {
        constexpr double alwaysAffordable = 64e6;
        double data = 0;
        for (const auto& [name, array] : model().arrays)
            if (!array.temporary) data += cost::bytesOf(model(), array, m_sizes);
        for (const std::string& name : cost::sharedData(model(), first, second, m_sizes).arrays) {
            const loop::Array& array = model().arrays.at(name);
            const double bytes = array.temporary ? cost::bytesOf(model(), array, m_sizes) : 0;
            if (bytes > data + alwaysAffordable)
                return fmt::format("It could expand {} to {}, beside {} of data.", name, formatBytes(bytes),
                                   formatBytes(data));
        }
        return std::nullopt;
    }

    bool isolate(const LoopName& name, const Names& statements, const std::string& reason) {
        const std::string step = fmt::format("distribute {} {}", name.text(), fmt::join(statements, " "));
        Names others = loop::statementsUnder(m_planner.loopAt(name).node());
        std::erase_if(others, [&](const std::string& other) { return loop::contains(statements, other); });
        const std::optional<std::string> objection = objectionToParting(statements, others);
        if (objection && m_planner.preview(step)) m_planner.decline(step, *objection);
        return !objection && m_planner.attemptQuietly(step, reason);
    }

    bool splitOnce(const LoopName& name) {
        const Loop loop = m_planner.loopAt(name);
        const Names all = loop::statementsUnder(loop.node());
        if (all.size() == 1 || loop::loopsUnder(loop.body()).empty()) return false;
        for (const std::string& statement : all)
            if (cost::contractionOf(model(), statement, loop, m_sizes) &&
                isolate(name, {statement},
                        fmt::format(
                            "{} reuses its operands like a matrix product, and needs a nest of its own to "
                            "be tiled.",
                            statement)))
                return true;
        const loop::Dependences carried = carriedBy(model(), loop);
        if (!carried.empty()) return splitOffSequentialPart(name, all, carried);
        return m_planner.setting().target == Target::Cuda && splitOffParallelInner(name);
    }

    bool splitOffSequentialPart(const LoopName& name, const Names& all, const loop::Dependences& carried) {
        std::vector<Names> singles;
        for (const std::string& statement : all) singles.push_back({statement});
        const std::vector<Names> groups =
            loop::orderedGroups(singles, pendingAt(model(), m_planner.loopAt(name).node()));
        const double total = cost::instancesOf(model(), all, m_sizes);
        const auto isFree = [&](const Names& group) { return loop::among(carried, group).empty(); };
        const bool gains = std::ranges::any_of(groups, [&](const Names& group) {
            return isFree(group) && cost::instancesOf(model(), group, m_sizes) * 8 >= total;
        });
        if (groups.size() == 1 || !gains) return false;
        const auto bound = std::ranges::find_if_not(groups, isFree);
        return isolate(name, bound == groups.end() ? groups.back() : *bound,
                       fmt::format("Apart from {}, the iterations of {} are independent.",
                                   fmt::join(bound == groups.end() ? groups.back() : *bound, ", "),
                                   name.counter));
    }

    /// Only perfectly nested loops can share a kernel's threads.
    bool splitOffParallelInner(const LoopName& name) {
        const std::vector<Loop> nest = perfectNest(m_planner.loopAt(name));
        if (!std::ranges::all_of(nest, [&](const Loop& loop) { return isParallel(model(), loop); }))
            return false;
        return std::ranges::any_of(m_planner.loopsIn(LoopName(nest.back())), [&](const LoopName& inner) {
            const Loop loop = m_planner.loopAt(inner);
            return isParallel(model(), loop) &&
                   isolate(name, loop::statementsUnder(loop.node()),
                           fmt::format("In a nest of their own, both {} and {} can be spread over threads.",
                                       name.counter, inner.counter));
        });
    }

    /// The parallel loops around a statement.
    static std::vector<Loop> freeLoopsOf(const loop::Region& region, const std::string& statement) {
        std::vector<Loop> loops = loop::loopsAround(region.schedule, statement);
        std::erase_if(loops, [&](const Loop& loop) { return !isParallel(*region.model, loop); });
        return loops;
    }

    void rescheduleIfSequential(const LoopName& name) {
        const Loop nest = m_planner.loopAt(name);
        if (loop::loopsUnder(nest.body()).empty()) return;
        const Names heavy = heaviestIn(model(), nest, m_sizes);
        const auto stuckIn = [&](const loop::Region& region) {
            return std::ranges::count_if(
                heavy, [&](const std::string& statement) { return freeLoopsOf(region, statement).empty(); });
        };
        const long stuck = stuckIn(m_planner.region());
        if (stuck == 0) return;
        const std::string step = "reschedule " + name.text();
        const Names all = loop::statementsUnder(nest.node());
        if (hasDivisions(model(), all)) {
            m_planner.decline(
                step, "The nest has strides or divisions, on which isl's scheduler can take minutes.");
            return;
        }
        const std::optional<loop::Region> found = m_planner.preview(step);
        if (!found || stuckIn(*found) >= stuck) {
            m_planner.decline(step, "isl's scheduler finds no order with more parallel loops.");
            return;
        }
        if (const std::optional<std::string> objection = objectionToParting(all, all)) {
            m_planner.decline(step, *objection);
            return;
        }
        const auto walksRows = [&](const std::string& statement) {
            return std::ranges::any_of(freeLoopsOf(*found, statement), [&](const Loop& loop) {
                return cost::stridesAlong(*found->model, loop, m_sizes).merit() > 0;
            });
        };
        if (m_planner.setting().target == Target::Cpu && !std::ranges::all_of(heavy, walksRows)) {
            m_planner.decline(
                step, "The parallel loops that isl's scheduler finds cut across rows, which would cost "
                      "a cache line for each element.");
            return;
        }
        m_planner.accept(
            parseStep(step), *found,
            fmt::format("As written, the work of {} has no parallel loop. isl's scheduler finds an order "
                        "that has.",
                        fmt::join(heavy, ", ")));
    }

    Planner& m_planner;
    const cost::Sizes& m_sizes;
};

} // namespace

void restructure(Planner& planner) { Restructurer(planner).run(); }

} // namespace heddle::plan
