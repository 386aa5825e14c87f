#pragma once

#include "app/ide/document.h"

namespace heddle {

/// Checks and times a document's variants, in an engine of its own, so that compiling goes on meanwhile.
class Runner : public QObject {
    Q_OBJECT
public:
    Runner(const Document& document, const QString& engineProgram, QObject* parent);

    /// Measures the pinned variants and the one that is shown.
    void run();
    void cancel();

    /// Cancels, and forgets the last run.
    void reset();

    bool isRunning() const { return m_running; }

    /// Of the last run that measured anything.
    const Report& report() const { return m_report; }
    bool isStale() const { return m_measured.source != m_document.source(); }
    std::optional<Measurement> measurementOf(const Variant& variant) const;

    /// Of the last run, if the program is still the same.
    std::vector<Diagnostic> problems() const;

signals:
    void changed();
    void explained(const heddle::Explanation& explanation);

private:
    void finish(const protocol::Measure& query, Report report);

    const Document& m_document;
    EngineProcess m_engine;
    bool m_running = false;
    protocol::Measure m_measured;
    Report m_report;
    Source m_sourceOfProblems;
    std::vector<Diagnostic> m_problems;
};

} // namespace heddle
