#pragma once

#include "snapshot/snapshot.h"

namespace heddle {

/// What the user points at, in terms that every pane can find its own counterpart of.
struct Selection {
    std::string subject; ///< The loop or statement, if it is a single one: "S0.i" or "S0".
    std::vector<std::string> statements;
    std::vector<Span> spans;

    /// Whether `name`, a loop or a statement, is the subject or one of the statements.
    bool covers(const std::string& name) const;
};

Selection selectNode(const ScheduleNode& node);
Selection selectStatements(const Snapshot& snapshot, const std::vector<std::string>& statements);

/// Selects a loop or statement by the name that steps and listings call it.
Selection selectSubject(const Snapshot& snapshot, const std::string& subject);

/// Selects the loop or statement that starts on the line, or else the innermost one around the byte.
Selection selectAt(const Snapshot& snapshot, std::uint32_t offset, int line);

} // namespace heddle
