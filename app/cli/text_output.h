#pragma once

#include "recipe/decision.h"
#include "snapshot/measurement.h"

/// Results, for a person to read.
namespace heddle::cli {

/// A table of the baseline and the variants, then each one's verdict and notes.
void printText(const Report& report);

void printText(const std::vector<Decision>& decisions);

/// Prints to stderr. Returns the exit status for the first error, or 0.
int complain(const std::vector<Diagnostic>& diagnostics);

/// Says on stderr that CUDA code will not meet a GPU, if that is so.
void mentionEmulator(const std::vector<std::string>& targets);

} // namespace heddle::cli
