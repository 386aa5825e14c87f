#include "steps/nest.h"

#include <algorithm>
#include <ranges>

namespace heddle::steps {

using loop::Loop;
using loop::LoopHeader;
using loop::LoopKind;

Nest::Nest(const loop::Region& region, const std::vector<Loop>& loops) : m_region(region) {
    const Loop& outermost =
        *std::ranges::min_element(loops, {}, [](const Loop& loop) { return loop.node().tree_depth(); });
    m_loops = perfectNest(outermost);
    for (const Loop& loop : loops) {
        const auto found = std::ranges::find(m_loops, loop);
        if (found == m_loops.end())
            refuse("{} and {} are not perfectly nested", outermost.name(), loop.name());
        m_positions.push_back(static_cast<std::size_t>(found - m_loops.begin()));
    }
    m_loops.erase(m_loops.begin() + static_cast<long>(std::ranges::max(m_positions)) + 1, m_loops.end());
    for (const Loop& loop : m_loops) headers.push_back(loop.header(*region.model));
}

LoopHeader Nest::stripMine(LoopHeader& header, long size, const std::string& suffix) const {
    if (header.info.kind == LoopKind::Block || header.info.kind == LoopKind::Thread)
        refuse("the loop is mapped to the GPU already");
    LoopHeader strips;
    strips.info.extent = (header.info.extent + size - 1) / size;
    strips.info.tileSize = size;
    if (header.info.kind == LoopKind::Parallel) std::swap(strips.info.kind, header.info.kind);
    header.info.extent = size;
    for (auto& [statement, function] : header.functions) {
        const std::string stem = header.info.names.at(statement) + suffix;
        std::string name = stem;
        for (int count = 2; loop::findLoop(m_region.schedule, statement, name); ++count)
            name = stem + std::to_string(count);
        strips.info.names[statement] = name;
        strips.functions[statement] = function.scale_down(size).floor();
        function = function.mod(size);
    }
    return strips;
}

isl::schedule_node Nest::insert() const {
    isl::schedule_node node = m_loops.front().node();
    for (std::size_t count = 0; count < m_loops.size(); ++count) node = Loop::of(node).remove();
    for (const LoopHeader& header : std::views::reverse(headers)) node = insertLoop(node, header).node();
    return node;
}

void setKind(LoopHeader& header, LoopKind kind) {
    if (header.info.kind != LoopKind::Sequential)
        refuse("the loop is already marked '{}'", describe(header.info));
    header.info.kind = kind;
}

loop::Region withKind(const loop::Region& region, const Loop& loop, LoopKind kind) {
    Nest nest(region, {loop});
    setKind(nest.headers.front(), kind);
    return nest.rebuild();
}

std::vector<std::string> nestOffer(const Subject& subject, const std::vector<std::string>& suffixes) {
    if (!subject.loop) return {};
    const std::vector<Loop> nest = perfectNest(*subject.loop);
    const std::size_t count = std::min(nest.size(), suffixes.size());
    std::string words;
    for (std::size_t at = 0; at < count; ++at)
        words += ' ' + nest[at].name() + suffixes[suffixes.size() - count + at];
    return {words};
}

std::vector<std::string> arrayOffers(const Subject& subject, bool (*wanted)(const loop::Access&)) {
    if (!subject.loop) return {};
    std::set<std::string> offers;
    for (const std::string& name : loop::statementsUnder(subject.loop->node()))
        for (const loop::Access& access : subject.region.model->statement(name).accesses)
            if (wanted(access)) offers.insert(subject.loop->name() + ' ' + access.array);
    return {offers.begin(), offers.end()};
}

} // namespace heddle::steps
