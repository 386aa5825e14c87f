#pragma once

#include "views/common/explanation.h"
#include "views/compare/timing_chart.h"

class QLabel;
class QTreeView;

namespace heddle {

/// The last run: a chart, a table with verdicts, and what the inputs were.
class ComparePane : public QWidget {
    Q_OBJECT
public:
    ComparePane();
    void setReport(const Report& report, bool stale);

signals:
    void explained(const heddle::Explanation& explanation);

private:
    ResultModel m_model;
    TimingChart* m_chart = new TimingChart;
    QTreeView* m_table;
    QLabel* m_caption;
};

Explanation explain(const Measurement& measurement);

} // namespace heddle
