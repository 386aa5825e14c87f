#pragma once

#include "options.h"

/// Each command returns its exit status, or throws `Error`.
namespace heddle::cli {

int run(const Options& options);
int compare(const Options& options);
int exec(const Options& options);
int show(const Options& options);
int test(const Options& options);
int doctor(const Options& options);

/// Answers the window's queries, a line for a line, until its input ends.
int serveEngine(const Options& options);

/// What `--what` accepts.
std::vector<std::string> showable();

} // namespace heddle::cli
