#pragma once

#include "engine/workbench.h"

/// From a stage to the plain values that the panes show.
namespace heddle::engine {

Graph graphOf(const Workbench& bench, const Stage& stage, Target target);

ScheduleNode treeOf(const loop::Region& region, const Source& source);

/// A statement's source on one line.
std::string textOf(const loop::Statement& statement, const Source& source);

struct Code {
    Listing c;
    Listing cuda;
    int kernels = 0;
};
Code codeOf(const c::Program& program, const Stage& stage, Target target);

/// The program as written, in wider floating-point types.
std::string wideCodeOf(const c::Program& program);

} // namespace heddle::engine
