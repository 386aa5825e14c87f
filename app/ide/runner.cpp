#include "app/ide/runner.h"

#include "views/compare/compare_pane.h"

namespace heddle {
namespace {

std::vector<Variant> variantsToRun(const Document& document) {
    const Variant shown = document.shownVariant();
    std::vector<Variant> variants;
    for (const auto& [variant, pinned] : document.history().entries())
        if (pinned || sameCode(variant, shown)) variants.push_back(variant);
    if (!document.history().find(shown)) variants.push_back(shown);
    for (Variant& variant : variants)
        if (variant.target == Target::Cuda) variant.label += " (CUDA)";
    return variants;
}

} // namespace

Runner::Runner(const Document& document, const QString& engineProgram, QObject* parent)
    : QObject(parent), m_document(document), m_engine(engineProgram, this) {}

void Runner::run() {
    if (m_running) return;
    const protocol::Measure query{m_document.source(), variantsToRun(m_document)};
    const auto onReport = [this, query](Report report) { finish(query, std::move(report)); };
    m_engine.ask<Report>(query, onReport,
                         [onReport](const Diagnostic& failure) { onReport({.diagnostics = {failure}}); });
    m_running = true;
    emit changed();
}

void Runner::cancel() {
    m_engine.cancel();
    m_running = false;
    emit changed();
}

void Runner::reset() {
    m_measured = {};
    m_report = {};
    m_problems.clear();
    cancel();
}

void Runner::finish(const protocol::Measure& query, Report report) {
    m_running = false;
    m_sourceOfProblems = query.source;
    m_problems = report.diagnostics;
    const auto failed = std::ranges::find(report.variants, false, &Measurement::correct);
    if (failed != report.variants.end())
        emit explained(explain(*failed));
    else if (firstProblem(m_problems) != Problem::None)
        emit explained({Tone::Bad, tr("The run failed."), toQt(toText(firstError(m_problems)))});
    if (!report.variants.empty()) {
        m_measured = query;
        m_report = std::move(report);
    }
    emit changed();
}

std::optional<Measurement> Runner::measurementOf(const Variant& variant) const {
    for (std::size_t i = 0; i < m_report.variants.size(); ++i)
        if (sameCode(m_measured.variants.at(i), variant)) return m_report.variants[i];
    return std::nullopt;
}

std::vector<Diagnostic> Runner::problems() const {
    return m_sourceOfProblems == m_document.source() ? m_problems : std::vector<Diagnostic>();
}

} // namespace heddle
