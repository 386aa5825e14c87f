#pragma once

#include "measure/job.h"
#include "snapshot/request.h"
#include "snapshot/snapshot.h"

#include <memory>

namespace heddle {

/// The face of core: source and recipe in, snapshots and jobs out. It keeps the last program and the states
/// of its recipes, so stepping and undoing redo no work. Use one engine from one thread.
class Engine {
public:
    Engine();
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Problems come back in the snapshot's diagnostics. Runs nothing.
    Snapshot compile(const Request& request);

    /// The steps that apply to a loop or statement, and whether each is legal.
    std::vector<Offer> offers(const Request& request, const std::string& subject);

    /// Problems come back in the listing's diagnostics. Runs nothing.
    Listing listing(const Request& request, Form form);

    /// What to run, and the warnings met on the way.
    struct Prepared {
        measure::Job job;
        std::vector<Diagnostic> warnings;
    };

    /// Generates the code of each variant. Throws `Error` for bad source or a step that does not apply.
    Prepared prepare(const Source& source, const std::vector<Variant>& variants);

private:
    struct State;
    std::unique_ptr<State> m_state;
};

/// The graph in Graphviz's DOT language.
std::string toDot(const Graph& graph);

/// The trees as indented text.
std::string toText(const std::vector<ScheduleNode>& schedules);

} // namespace heddle
