#include "measure/splice.h"

#include <fmt/core.h>

#include <algorithm>

namespace heddle::measure {

std::string splicedText(const Job& job) {
    const std::string_view original = *job.source.text;
    std::string text;
    std::size_t copied = 0;
    for (std::size_t index = 0; index < job.entry.splices.size(); ++index) {
        const c::Splice& splice = job.entry.splices[index];
        const auto [begin, end, line, column] = splice.where;
        invariant(copied <= begin && begin <= end && end <= original.size(), "splices in source order");
        text += fmt::format("{}{{ {} extern char heddle_fallbacks[]; void heddle_fall_back(void*, int, int); "
                            "int __heddle_failed = {}; if (__heddle_failed != 0) {{ "
                            "heddle_fall_back(heddle_fallbacks, {}, __heddle_failed - 1); {} }} }}",
                            original.substr(copied, begin - copied), splice.declaration, splice.call, index,
                            original.substr(begin, end - begin));
        copied = end;
    }
    return text.append(original.substr(copied));
}

runtime::Symbols Fallbacks::symbols() {
    return {{"heddle_fallbacks", this}, {"heddle_fall_back", runtime::addressOf(record)}};
}

void Fallbacks::record(Fallbacks* self, int splice, int assumption) {
    const std::pair failure(splice, assumption);
    if (std::ranges::count(self->m_told, failure) > 0) return;
    self->m_told.push_back(failure);
    const Job& job = self->m_job;
    const Span where = job.entry.splices.at(splice).where;
    self->m_listener({Problem::None, job.source.path, where,
                      fmt::format("the region at line {} ran as written, on the CPU, because {}", where.line,
                                  job.assumptions.at(splice).at(assumption))});
}

} // namespace heddle::measure
