#pragma once

#include "snapshot/measurement.h"

/// How measurements are put to the user, in the window and on the command line alike.
namespace heddle {

/// Three significant digits and a unit: "12.3 ms".
std::string formatSeconds(double seconds);

/// The baseline's median over the variant's. Unset if their intervals overlap: no significant difference.
std::optional<double> speedUp(const Interval& baseline, const Interval& variant);

/// "1.92 MB"
std::string formatBytes(double bytes);

} // namespace heddle
