#pragma once

#include "snapshot/request.h"

#include <string>
#include <vector>

/// What parsing and compiling with Clang have in common.
namespace heddle::c {

/// The start of a Clang command line: the driver's path, from which it finds its own headers.
std::vector<std::string> clangCommand();

/// The language, `-I` and `-D` flags for the user's files.
std::vector<std::string> sourceFlags(const Source& source);

} // namespace heddle::c
