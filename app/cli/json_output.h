#pragma once

#include "snapshot/measurement.h"
#include "snapshot/snapshot.h"

/// Results for `--json`, with the field names that scripts rely on.
namespace heddle::cli {

/// The one variant's fields at the top level, beside the report's.
void printRunJson(const Report& report);
void printCompareJson(const Report& report);

struct Tested {
    std::string file;
    std::string outcome; ///< "passed", "failed" or "skipped".
    Report report;
};
void printJson(const std::vector<Tested>& files);

void printJson(const std::vector<Decision>& decisions);
void printJson(const Graph& graph);
void printJson(const std::vector<ScheduleNode>& schedules);
void printJson(const Listing& listing);

/// An object with null for each fact that is unset.
void printJson(const std::vector<std::pair<std::string, std::optional<std::string>>>& facts);

} // namespace heddle::cli
