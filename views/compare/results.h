#pragma once

#include "snapshot/measurement.h"
#include "views/common/row_model.h"

namespace heddle {

/// A measurement beside the baseline of its run.
struct Result {
    Measurement measurement;
    std::optional<Interval> baseline;
    bool isBaseline = false;
    bool stale = false; ///< The program has changed since.
};

/// The baseline first, then the variants.
std::vector<Result> resultsOf(const Report& report, bool stale);

QIcon verdictIcon(const Measurement& measurement, bool stale);

/// The median, or why there is none.
Cell timeCell(const Measurement& measurement, bool stale);

/// All that is known about a measurement, a fact per line.
QString detailsOf(const Measurement& measurement);

class ResultModel : public RowModel<Result> {
public:
    enum Column { Name, Outcome, Time, SpeedUp };
    ResultModel();

private:
    Cell cell(const Result& result, int column) const override;
};

} // namespace heddle
