#include "views/compare/timing_chart.h"

#include "views/common/widgets.h"

#include <QBarCategoryAxis>
#include <QBarSet>
#include <QChartView>
#include <QGraphicsLayout>
#include <QHorizontalStackedBarSeries>
#include <QLineSeries>
#include <QValueAxis>

namespace heddle {
namespace {

constexpr int widestLabel = 150;

struct Unit {
    double seconds;
    const char* name; ///< As HTML, since an axis garbles a format that is not ASCII.
};

Unit unitFor(double seconds) {
    if (seconds >= 1) return {1, "s"};
    if (seconds >= 1e-3) return {1e-3, "ms"};
    return seconds >= 1e-6 ? Unit{1e-6, "&micro;s"} : Unit{1e-9, "ns"};
}

QColor barColor(const Result& result) {
    const Tone tone = result.measurement.device == Device::Gpu ? Tone::Good : Tone::Possible;
    QColor color = colorOf(result.isBaseline || result.stale ? Tone::Muted : tone);
    color.setAlphaF(result.stale ? 0.25F : 0.65F);
    return color;
}

/// A set has one colour, so each bar is a set of its own that is empty in the other rows.
QBarSet* makeBar(const Result& result, int row, Unit unit) {
    auto* bar = new QBarSet(toQt(result.measurement.label));
    bar->append(QList<qreal>(row, 0) << result.measurement.seconds->median / unit.seconds);
    bar->setColor(barColor(result));
    bar->setBorderColor(Qt::transparent);
    return bar;
}

QLineSeries* makeWhisker(const Result& result, int row, Unit unit) {
    constexpr double cap = 0.18;
    const double low = result.measurement.seconds->low / unit.seconds;
    const double high = result.measurement.seconds->high / unit.seconds;
    const double y = row;
    auto* whisker = new QLineSeries;
    whisker->append({{low, y - cap}, {low, y + cap}, {low, y}, {high, y}, {high, y - cap}, {high, y + cap}});
    whisker->setPen(QPen(colorOf(result.stale ? Tone::Muted : Tone::Neutral), 1.2));
    return whisker;
}

} // namespace

TimingChart::TimingChart() : m_chart(new QChart) {
    m_chart->legend()->hide();
    m_chart->layout()->setContentsMargins(0, 0, 0, 0);
    m_chart->setMargins({2, 2, 8, 0});
    m_chart->setBackgroundRoundness(0);
    m_chart->setBackgroundBrush(palette().base());
    auto* view = new QChartView(m_chart);
    view->setAccessibleName(tr("Timings"));
    view->setRenderHint(QPainter::Antialiasing);
    view->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    view->setToolTip(tr("Median times, with their 95% intervals. Shorter is better."));
    stack(this, {view});
    hide();
}

void TimingChart::setResults(std::vector<Result> results) {
    m_chart->removeAllSeries();
    for (QAbstractAxis* axis : m_chart->axes()) {
        m_chart->removeAxis(axis);
        delete axis;
    }
    std::erase_if(results, [](const Result& result) { return !result.measurement.seconds; });
    setHidden(std::ranges::all_of(results, &Result::isBaseline));
    if (isHidden()) return;
    std::ranges::reverse(results); // Rows count upwards.

    double longest = 0;
    for (const Result& result : results) longest = std::max(longest, result.measurement.seconds->high);
    const Unit unit = unitFor(longest);

    auto* names = new QBarCategoryAxis;
    auto* bars = new QHorizontalStackedBarSeries;
    QList<QAbstractSeries*> series{bars};
    for (int row = 0; row < std::ssize(results); ++row) {
        const QString label = toQt(results[row].measurement.label);
        names->append(fontMetrics().elidedText(label, Qt::ElideRight, widestLabel).toHtmlEscaped());
        bars->append(makeBar(results[row], row, unit));
        series.append(makeWhisker(results[row], row, unit));
    }
    bars->setBarWidth(0.7);
    names->setGridLineVisible(false);

    auto* times = new QValueAxis;
    m_chart->addAxis(names, Qt::AlignLeft);
    m_chart->addAxis(times, Qt::AlignBottom);
    for (QAbstractSeries* each : series) m_chart->addSeries(each);
    for (QAbstractAxis* axis : m_chart->axes()) {
        for (QAbstractSeries* each : series) each->attachAxis(axis);
        axis->setLabelsFont(font());
        axis->setLabelsColor(colorOf(Tone::Neutral));
        axis->setGridLineColor(tintOf(Tone::Muted));
        axis->setTruncateLabels(false);
    }
    times->setRange(0, longest / unit.seconds);
    times->applyNiceNumbers();
    times->setLabelFormat(QString("%g ") + unit.name);
}

} // namespace heddle
