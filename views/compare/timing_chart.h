#pragma once

#include "views/compare/results.h"

#include <QWidget>

class QChart;

namespace heddle {

/// A bar for each result that has a time, with a whisker over its 95% interval.
class TimingChart : public QWidget {
    Q_OBJECT
public:
    TimingChart();

    /// Hides the chart if nothing but the baseline has a time.
    void setResults(std::vector<Result> results);

private:
    QChart* m_chart;
};

} // namespace heddle
