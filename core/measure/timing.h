#pragma once

#include "snapshot/measurement.h"

#include <functional>

namespace heddle::measure {

/// With fewer samples than this, even their whole range is not a 95% interval.
constexpr int samplesForInterval = 6;

/// The median, between the two order statistics that hold the true one with 95% confidence. That assumes
/// nothing about how the samples are distributed.
Interval medianInterval(std::vector<double> samples);

/// Something to time, which has run once already.
struct Contender {
    std::function<void()> beforeSample;
    std::function<double()> run; ///< Returns the seconds that count, which may be fewer than it takes.
};

/// Takes a sample of each in turn, until every interval is tight or its contender's budget is spent.
std::vector<std::vector<double>> sampleSideBySide(const std::vector<Contender>& contenders);

/// What reading the clock twice adds to a time.
double clockOverhead();

} // namespace heddle::measure
