#include "views/compare/compare_pane.h"

#include "views/common/widgets.h"

#include <QHeaderView>
#include <QLabel>
#include <QTreeView>
#include <QVBoxLayout>

namespace heddle {
namespace {

constexpr int mostRows = 5;

} // namespace

Explanation explain(const Measurement& measurement) {
    return {.tone = measurement.correct ? Tone::Good : Tone::Bad,
            .title = toQt(measurement.label),
            .text = detailsOf(measurement).section('\n', 1).replace('\n', " · ")};
}

ComparePane::ComparePane() : m_table(makeTable(&m_model, ResultModel::Name)), m_caption(makeCaption()) {
    m_table->setAccessibleName(tr("Results"));
    m_caption->setAccessibleName(tr("About the run"));
    stack(this, {m_chart, m_table, m_caption})->setStretchFactor(m_chart, 1);
    const auto choose = [this](const QModelIndex& index) {
        emit explained(explain(m_model.rowAt(index).measurement));
    };
    connect(m_table, &QTreeView::clicked, this, choose);
    connect(m_table, &QTreeView::activated, this, choose);
    setReport({}, false);
}

void ComparePane::setReport(const Report& report, bool stale) {
    const std::vector<Result> results = resultsOf(report, stale);
    m_model.setRows(results);
    m_chart->setResults(results);
    m_table->setVisible(!results.empty());
    const int rows = std::min(m_model.rowCount(), mostRows);
    m_table->setFixedHeight(m_table->header()->sizeHint().height() + rows * m_table->sizeHintForRow(0) +
                            2 * m_table->frameWidth());

    m_caption->setAlignment(results.empty() ? Qt::AlignCenter : Qt::AlignTop);
    m_caption->setToolTip(asRichText(toQt(report.toolchain)));
    setTextTone(m_caption, stale && !results.empty() ? Tone::Warning : Tone::Muted);
    if (results.empty())
        m_caption->setText(tr("Run (Ctrl+R) checks and times the current variant and the pinned ones,\n"
                              "beside your own code at -O3 -march=native."));
    else if (stale)
        m_caption->setText(tr("Stale: the program has changed since this run."));
    else if (m_chart->isHidden()) // There is room to say why there is no time.
        m_caption->setText(detailsOf(results.back().measurement) + '\n' +
                           tr("Inputs: %1").arg(toQt(report.inputs)));
    else
        m_caption->setText(tr("Inputs: %1").arg(toQt(report.inputs)));
}

} // namespace heddle
