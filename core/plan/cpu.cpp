#include "loop/dependences.h"
#include "loop/footprint.h"
#include "plan/contractions.h"
#include "plan/passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace heddle::plan {

using loop::Loop;

namespace {

// Starting and joining threads takes about as long as this many simple statements.
constexpr double leastThreadedWork = 30000;
constexpr double shortestVectorLoop = 4;

class CpuPlanner {
public:
    explicit CpuPlanner(Planner& planner) : m_planner(planner), m_setting(planner.setting()) {}

    void visit(LoopName name, bool threaded) {
        const double work = cost::workPerEntry(model(), m_planner.loopAt(name), m_setting.sizes);
        const bool wantsThreads = !threaded && m_setting.cpu.threads > 1 && work >= leastThreadedWork;
        std::vector<Candidate> nest = survey(m_planner, name);
        if (const auto contraction = soleContraction(m_planner, name)) {
            if (tileContractionForCpu(m_planner, *contraction, nest, wantsThreads)) return;
            nest = survey(m_planner, outermostOf(nest));
        }
        name = chooseOrder(nest, wantsThreads);
        if (packColumns(name, wantsThreads)) return;

        const Loop loop = m_planner.loopAt(name);
        const bool parallel = isParallel(model(), loop);
        const bool innermost = loop::loopsUnder(loop.body()).empty();
        if (parallel && !threaded && !wantsThreads && !innermost && m_setting.cpu.threads > 1 &&
            loop::loopsAbove(loop.node()).empty())
            m_planner.decline(
                "parallel " + name.text(),
                fmt::format("About {:.0f} statement runs are too few to pay for starting threads.", work));
        if (innermost) {
            finishInnermost(name, parallel, wantsThreads);
            return;
        }
        const bool jammed = parallel && jam(name, wantsThreads);
        const bool threads = parallel && wantsThreads && cost::tripsOf(model(), loop, m_setting.sizes) > 1 &&
                             giveThreads(name);
        if (jammed) return;
        for (const LoopName& inner : m_planner.loopsIn(name)) visit(inner, threaded || threads);
    }

private:
    const loop::Model& model() const { return m_planner.model(); }

    LoopName outermostOf(const std::vector<Candidate>& nest) const {
        return std::ranges::min(
                   nest, {},
                   [&](const Candidate& member) { return m_planner.loopAt(member.name).node().tree_depth(); })
            .name;
    }

    bool giveThreads(const LoopName& name) {
        return m_planner.attempt("parallel " + name.text(),
                                 "Its iterations are independent, and there is work enough for all threads.");
    }

    /// Brings a parallel loop to the front if threads are wanted, and the most contiguous one to the back.
    /// Gives the loop that is then outermost.
    LoopName chooseOrder(const std::vector<Candidate>& nest, bool wantsThreads) {
        std::vector<Candidate> order = nest;
        const auto merit = [](const Candidate& member) { return member.free ? member.strides.merit() : -9; };
        const bool holdsLoops = !loop::loopsUnder(m_planner.loopAt(nest.back().name).body()).empty();
        const auto best = std::ranges::max_element(order, {}, merit);
        if (!holdsLoops && best->free && best->trips >= shortestVectorLoop &&
            best->strides.merit() > order.back().strides.merit())
            std::rotate(best, best + 1, order.end());
        // If it is the only parallel loop, it takes the threads and then hands strips of itself inwards.
        if (const auto free = std::ranges::find(order, true, &Candidate::free);
            wantsThreads && free != order.end())
            std::rotate(order.begin(), free, free + 1);

        std::vector<LoopName> names;
        std::ranges::transform(order, std::back_inserter(names), &Candidate::name);
        const bool frontChanged = wantsThreads && !nest.front().free;
        putInOrder(
            m_planner, names,
            frontChanged
                ? fmt::format("{} is parallel, so it goes outermost.", names.front().counter)
                : fmt::format("Along {}, {:.0f}% of the accesses jump between rows; along {}, {:.0f}% do.",
                              nest.back().name.counter, 100 * nest.back().strides.scattered,
                              names.back().counter, 100 * order.back().strides.scattered));
        return tileTranspose(order) ? m_planner.outside(order[order.size() - 2].name, order.size())
                                    : outermostOf(nest);
    }

    /// Where no order suits all references, small tiles keep the rows that are crossed in the cache.
    bool tileTranspose(const std::vector<Candidate>& order) {
        constexpr long side = 32;
        if (order.size() != 2 || m_planner.loopAt(order.front().name).info().extent != 0) return false;
        const bool conflict = std::ranges::all_of(order, [](const Candidate& member) {
            return member.free && member.trips > 4 * side && member.strides.scattered > 0 &&
                   member.strides.contiguous > 0;
        });
        return conflict && loop::loopsUnder(m_planner.loopAt(order.back().name).body()).empty() &&
               m_planner.attempt(fmt::format("tile {0}={2} {1}={2}", order.front().name.text(),
                                             order.back().name.text(), side),
                                 "One array is walked along its rows and another down its columns. In a "
                                 "tile, both stay in the cache.");
    }

    /// In `A[i][j] -= x[i] * B[j][k]`, every row gathers the same column of B. A copy of it is contiguous.
    bool packColumns(const LoopName& outer, bool wantsThreads) {
        constexpr long strip = 512;
        const std::vector<Loop> nest = perfectNest(m_planner.loopAt(outer));
        if (nest.size() != 2 || nest.back().info().extent != 0 ||
            !loop::loopsUnder(nest.back().body()).empty())
            return false;
        std::set<std::string> columns;
        for (const std::string& name : loop::statementsUnder(nest.front().node())) {
            const loop::Statement& statement = model().statement(name);
            for (const loop::Access& access : statement.accesses)
                if (!access.writes && access.certain &&
                    motionOf(statement, access, nest.back()).kind == loop::Motion::Scattered &&
                    motionOf(statement, access, nest.front()).kind == loop::Motion::Still)
                    columns.insert(access.array);
        }
        const LoopName inner = nest.back();
        if (columns.empty() || !std::ranges::all_of(survey(m_planner, outer), &Candidate::free) ||
            !m_planner.attempt(fmt::format("tile {}={}", inner.text(), strip),
                               "A strip of the column has a fixed size, and so can be copied."))
            return false;
        const LoopName strips = m_planner.outside(inner);
        putInOrder(m_planner, {strips, outer}, "Every row then uses one strip before the next is needed.");
        m_planner.attempt(fmt::format("stage {} {}", strips.text(), fmt::join(columns, " ")),
                          "The column is gathered once, instead of once for each row.");
        if (wantsThreads) giveThreads(outer);
        m_planner.attempt("vectorize " + inner.text(),
                          "Its iterations are independent, and now contiguous in memory.");
        return true;
    }

    void finishInnermost(const LoopName& name, bool parallel, bool wantsThreads) {
        const Loop loop = m_planner.loopAt(name);
        const double trips = cost::tripsOf(model(), loop, m_setting.sizes);
        if (!parallel || trips < shortestVectorLoop) return;
        if (wantsThreads &&
            m_planner.attempt(fmt::format("tile {}={}", name.text(), 4096),
                              "Threads can then take whole strips, and vectors run within them."))
            giveThreads(m_planner.outside(name));
        const double scattered = cost::stridesAlong(model(), loop, m_setting.sizes).scattered;
        if (scattered > 0.5)
            m_planner.decline(
                "vectorize " + name.text(),
                fmt::format("{:.0f}% of the accesses would gather or scatter.", 100 * scattered));
        else
            m_planner.attempt("vectorize " + name.text(),
                              "Its iterations are independent, and mostly contiguous in memory.");
    }

    /// If the loops inside a parallel one are sequential, each waits on its own last result. Running several
    /// iterations of the parallel loop side by side hides that.
    bool jam(const LoopName& name, bool wantsThreads) {
        const Loop loop = m_planner.loopAt(name);
        double sequential = 0;
        for (const Loop& inner : loop::loopsUnder(loop.body())) {
            const bool free = isParallel(model(), inner);
            if (free && !loop::loopsUnder(inner.body()).empty()) return false;
            const cost::Strides strides = cost::stridesAlong(model(), inner, m_setting.sizes);
            if (free && strides.merit() >= 0) return false;
            sequential += 1;
        }
        const double trips = cost::tripsOf(model(), loop, m_setting.sizes);
        const double share = trips / (wantsThreads ? m_setting.cpu.threads : 1);
        if (sequential == 0 || share < shortestVectorLoop) return false;
        const cost::Strides strides = cost::stridesAlong(model(), loop, m_setting.sizes);
        if (strides.contiguous < 8 * strides.scattered || strides.contiguous == 0)
            return m_planner.attempt(
                fmt::format("unroll-jam {}={}", name.text(), share < 16 ? 4 : 8),
                "The loops inside are sequential. Several of them side by side keep the processor busy.");
        constexpr double widest = 1024;
        const double strips = std::ceil(share / widest);
        const long width = 16 * std::lround(std::ceil(share / strips / 16));
        return m_planner.attempt(
            fmt::format("vector-jam {}={}", name.text(), width),
            fmt::format("The loops inside are sequential or cross rows, while {} is parallel and contiguous.",
                        name.counter));
    }

    Planner& m_planner;
    const Setting& m_setting;
};

} // namespace

void planForCpu(Planner& planner) {
    for (const LoopName& nest : planner.loopsIn(std::nullopt)) CpuPlanner(planner).visit(nest, false);
}

} // namespace heddle::plan
