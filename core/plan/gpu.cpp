#include "loop/footprint.h"
#include "plan/contractions.h"
#include "plan/passes.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace heddle::plan {
namespace {

constexpr long usualBlock = 256;

/// Threads along each of the loops, the last being x.
std::vector<long> blockShape(const std::vector<Candidate>& mapped, bool holdsLoops) {
    // Threads that each run a long loop are few, and small blocks spread them over more multiprocessors.
    constexpr double manyThreads = 1 << 15;
    long room = mapped.size() == 1 && holdsLoops && mapped.front().trips < manyThreads ? GpuLimits::warpSize
                                                                                       : usualBlock;
    std::vector<long> shape(mapped.size());
    for (std::size_t at = mapped.size(); at-- > 0;) {
        const long widest = at + 1 == mapped.size() && mapped.size() > 1 ? GpuLimits::warpSize : room;
        const auto needed =
            static_cast<long>(std::bit_ceil(static_cast<unsigned long>(std::min(mapped[at].trips, 1e9))));
        shape[at] =
            std::min({needed, widest, static_cast<long>(GpuLimits::block.at(mapped.size() - 1 - at))});
        room /= shape[at];
    }
    return shape;
}

/// Where each thread walks along its own row, has the block load a piece of all those rows together.
void coalesceRows(Planner& planner, const LoopName& x) {
    for (const LoopName& inner : planner.loopsIn(x)) {
        const loop::Loop walk = planner.loopAt(inner);
        if (!loop::loopsUnder(walk.body()).empty() ||
            cost::tripsOf(planner.model(), walk, planner.setting().sizes) < GpuLimits::warpSize)
            continue;
        std::set<std::string> rows;
        std::set<std::string> unsuited;
        for (const std::string& name : loop::statementsUnder(walk.node())) {
            const loop::Statement& statement = planner.model().statement(name);
            for (const loop::Access& access : statement.accesses) {
                if (access.writes || !access.certain) unsuited.insert(access.array);
                if (motionOf(statement, access, planner.loopAt(x)).kind == loop::Motion::Scattered &&
                    motionOf(statement, access, walk).kind == loop::Motion::Contiguous)
                    rows.insert(access.array);
            }
        }
        std::erase_if(rows, [&](const std::string& array) { return unsuited.contains(array); });
        if (rows.empty() || !planner.attempt(fmt::format("tile {}={}", inner.text(), GpuLimits::warpSize),
                                             "A piece of every thread's row then fits in shared memory."))
            continue;
        planner.attempt(
            fmt::format("stage-shared {} {}", planner.outside(inner).text(), fmt::join(rows, " ")),
            "Each thread reads along its own row, so a warp would touch 32 sectors at once. Loaded "
            "together, the rows coalesce.");
    }
}

void mapNest(Planner& planner, const LoopName& name) {
    std::vector<Candidate> nest = survey(planner, name);
    if (const auto contraction = soleContraction(planner, name);
        contraction && tileContractionForGpu(planner, *contraction, nest))
        return;
    std::vector<Candidate> mapped;
    std::ranges::copy_if(nest, std::back_inserter(mapped),
                         [](const Candidate& member) { return member.free && member.trips > 1; });
    if (mapped.empty()) {
        for (const LoopName& inner : planner.loopsIn(name)) mapNest(planner, inner);
        return;
    }
    // The most contiguous loop gets x, and the longest of the others the remaining axes.
    const auto x = std::max_element(mapped.rbegin(), mapped.rend(),
                                    [](const Candidate& a, const Candidate& b) {
                                        return a.strides.merit() < b.strides.merit();
                                    })
                       .base() -
                   1;
    std::rotate(x, x + 1, mapped.end());
    while (mapped.size() > GpuLimits::block.size())
        mapped.erase(std::ranges::min_element(mapped.begin(), mapped.end() - 1, {}, &Candidate::trips));

    std::vector<LoopName> order;
    std::ranges::transform(mapped, std::back_inserter(order), &Candidate::name);
    for (const Candidate& member : nest)
        if (std::ranges::count(order, member.name) == 0) order.push_back(member.name);
    const LoopName& last = mapped.back().name;
    if (!putInOrder(planner, order,
                    fmt::format("The parallel loops go outermost, ending with the most contiguous, {}.",
                                last.counter)))
        return;

    const std::vector<long> shape = blockShape(mapped, !planner.loopsIn(last).empty());
    std::string step = "map";
    for (std::size_t at = 0; at < mapped.size(); ++at)
        step += fmt::format(" {}={}", mapped[at].name.text(), shape[at]);
    const std::string reason =
        fmt::format("These iterations are independent. With {} along x, {:.0f}% of the accesses "
                    "are coalesced or the same for a whole warp.",
                    last.counter, 100 * (1 - mapped.back().strides.scattered));
    if (planner.attempt(step, reason) && mapped.size() == 1 && shape.front() == GpuLimits::warpSize)
        coalesceRows(planner, last);
}

} // namespace

void planForGpu(Planner& planner) {
    for (const LoopName& nest : planner.loopsIn(std::nullopt)) mapNest(planner, nest);
}

} // namespace heddle::plan
