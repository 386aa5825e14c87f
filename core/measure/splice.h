#pragma once

#include "measure/job.h"
#include "runtime/jit/library.h"

#include <functional>

namespace heddle::measure {

/// The user's text with each region's call put before it, and the region kept as the fallback. No line moves.
std::string splicedText(const Job& job);

/// Hears that a region ran as written, with the assumption that failed.
using FallbackListener = std::function<void(const Diagnostic& warning)>;

/// What spliced text needs to link. It tells the listener of each failed assumption once.
class Fallbacks {
public:
    Fallbacks(const Job& job, FallbackListener listener) : m_job(job), m_listener(std::move(listener)) {}

    runtime::Symbols symbols();

private:
    static void record(Fallbacks* self, int splice, int assumption);

    const Job& m_job;
    FallbackListener m_listener;
    std::vector<std::pair<int, int>> m_told;
};

} // namespace heddle::measure
