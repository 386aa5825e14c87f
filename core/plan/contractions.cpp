#include "plan/contractions.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace heddle::plan {
namespace {

const Candidate& factsOf(const std::vector<Candidate>& nest, const LoopName& name) {
    return *std::ranges::find(nest, name, &Candidate::name);
}

long roundUp(double value, long multiple) {
    return std::max(1L, std::lround(std::ceil(value / static_cast<double>(multiple)))) * multiple;
}

/// The size, a multiple of `unit` and at most about `largest`, that cuts `trips` into equal tiles whose
/// number is a multiple of `shares`.
long evenTile(double trips, long largest, long unit, long shares = 1) {
    const long tiles = roundUp(trips / static_cast<double>(largest), shares);
    return roundUp(trips / static_cast<double>(tiles), unit);
}

template <class... Lists>
std::vector<LoopName> joined(std::vector<LoopName> first, const Lists&... rest) {
    (first.insert(first.end(), rest.begin(), rest.end()), ...);
    return first;
}

using Loops = std::vector<LoopName>;

} // namespace

bool tileContractionForCpu(Planner& planner, const cost::Contraction& contraction,
                           const std::vector<Candidate>& nest, bool useThreads) {
    const CpuModel& cpu = planner.setting().cpu;
    const LoopName row(contraction.statement, contraction.row);
    const LoopName column(contraction.statement, contraction.column);
    const Loops batch = loopsNamed(contraction, contraction.batch);
    const Loops summed = loopsNamed(contraction, contraction.summed);
    if (!factsOf(nest, column).free) return false;
    if (!putInOrder(planner, joined(batch, Loops{row}, summed, Loops{column}),
                    fmt::format("{} is contiguous along {}, which therefore goes innermost.",
                                contraction.result, column.counter)))
        return false;

    // Three quarters of the registers hold the result; the rest hold one row of each operand.
    constexpr long rows = 6;
    const long bytes = byteSize(planner.model().arrays.at(contraction.result).type);
    const long lanes = cpu.vectorBytes / bytes;
    const long columns =
        std::min({lanes * cpu.vectorRegisters / 8, roundUp(factsOf(nest, column).trips, lanes), 64L});
    const auto operands = static_cast<long>(contraction.perColumn.size());
    const long depth =
        evenTile(factsOf(nest, summed.front()).trips, 2 * cpu.level1Bytes / (columns * bytes * operands), 1);
    const bool batchThreads = !batch.empty() && factsOf(nest, batch.front()).free &&
                              factsOf(nest, batch.front()).trips >= 4 * cpu.threads;
    const bool rowThreads = useThreads && !batchThreads && factsOf(nest, row).free;
    const long height = evenTile(factsOf(nest, row).trips,
                                 std::clamp(cpu.level2Bytes / (2 * depth * bytes), 8 * rows, 64 * rows), rows,
                                 rowThreads ? cpu.threads : 1);

    // The loop that takes the threads goes outermost.
    std::vector<std::pair<LoopName, long>> tiles{{row, height}};
    if (summed.size() == 1) tiles.emplace_back(summed.front(), depth);
    tiles.emplace(factsOf(nest, row).free ? tiles.end() : tiles.begin(), column, columns);
    std::string step = "tile";
    for (const auto& [name, size] : tiles) step += fmt::format(" {}={}", name.text(), size);
    if (!planner.attempt(
            step,
            fmt::format("A tile of {} is used for {} rows, and one of {} for every column, while they "
                        "are in the cache.",
                        fmt::join(contraction.perColumn, ", "), height, fmt::join(contraction.perRow, ", "))))
        return false;

    const bool jammed = planner.attempt(
        fmt::format("unroll-jam {}={}", row.text(), rows),
        fmt::format("Each vector of {} then serves {} rows.", contraction.perColumn.front(), rows));
    planner.attempt("vectorize " + column.text(),
                    fmt::format("The {} columns of a tile are independent and contiguous.", columns));
    if (useThreads)
        planner.attempt("parallel " +
                            (batchThreads ? batch.front() : planner.outside(row, tiles.size())).text(),
                        "Its iterations write different parts of the result.");
    planner.attempt(
        fmt::format("stage {} {}", planner.outside(row).text(), fmt::join(contraction.perColumn, " ")),
        "Packed, the tile is read in order and does not evict itself from the cache.");
    if (jammed)
        planner.attempt(
            fmt::format("stage {} {}", row.text(), contraction.result),
            fmt::format("{} by {} results stay in registers while they are summed.", rows, columns));
    return true;
}

bool tileContractionForGpu(Planner& planner, const cost::Contraction& contraction,
                           const std::vector<Candidate>& nest) {
    const LoopName row(contraction.statement, contraction.row);
    const LoopName column(contraction.statement, contraction.column);
    const Loops batch = loopsNamed(contraction, contraction.batch);
    const Loops summed = loopsNamed(contraction, contraction.summed);
    const auto isFree = [&](const LoopName& name) { return factsOf(nest, name).free; };
    if (summed.size() != 1 || batch.size() > 1 ||
        !std::ranges::all_of(joined(batch, Loops{row, column}), isFree))
        return false;
    const LoopName& sum = summed.front();
    if (!putInOrder(planner, joined(batch, Loops{row, column, sum}),
                    "The parallel loops go outside the sum."))
        return false;

    // A thread's results are 16 apart, so that neighbouring threads touch neighbouring elements. It takes
    // more of them once there are enough blocks to fill a large GPU.
    constexpr long threads = 16;
    constexpr long depth = 16;
    constexpr double enoughBlocks = 128;
    const double results = factsOf(nest, row).trips * factsOf(nest, column).trips *
                           (batch.empty() ? 1 : factsOf(nest, batch.front()).trips);
    const bool narrow = byteSize(planner.model().arrays.at(contraction.result).type) <= 4;
    long side = narrow ? 128 : 64;
    while (side > 2 * threads && results / static_cast<double>(side * side) < enoughBlocks) side /= 2;

    if (!planner.attempt(
            fmt::format("tile {0}={3} {1}={3} {2}={4}", row.text(), column.text(), sum.text(), side, depth),
            fmt::format("A block computes {0} by {0} results, {1} terms at a time.", side, depth)))
        return false;
    const Loops blocks = joined(batch, Loops{planner.outside(row, 3), planner.outside(row, 2)});
    const LoopName sumTile = planner.outside(row);
    planner.attempt(
        fmt::format("tile {0}={2} {1}={2}", row.text(), column.text(), threads),
        fmt::format("{0} by {0} threads compute {1} by {1} results each.", threads, side / threads));
    const Loops own{planner.outside(row, 2), planner.outside(row)};
    putInOrder(planner, joined(Loops{row, column, sumTile, sum}, own),
               "Each thread sums all its results together.");
    planner.attempt("blocks" + listed(blocks), "Tiles of the result are independent.");
    planner.attempt(
        "threads" + listed({row, column}),
        fmt::format("With {} along x, accesses to {} coalesce.", column.counter, contraction.result));
    planner.attempt("unroll" + listed(own), "Constant subscripts let the results live in registers.");
    std::set<std::string> operands(contraction.perRow.begin(), contraction.perRow.end());
    operands.insert(contraction.perColumn.begin(), contraction.perColumn.end());
    planner.attempt(fmt::format("stage-shared {} {}", sumTile.text(), fmt::join(operands, " ")),
                    fmt::format("Each element is loaded once, coalesced, and used {} times.", side));
    planner.attempt(fmt::format("stage {} {}", column.text(), contraction.result),
                    "Each result is read and written once, and summed in a register.");
    return true;
}

} // namespace heddle::plan
