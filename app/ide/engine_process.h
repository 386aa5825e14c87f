#pragma once

#include "snapshot/protocol.h"

#include <QProcess>
#include <QTimer>
#include <functional>

namespace heddle {

/// A `heddle engine` child process, started on demand and replaced when it crashes or sticks.
/// Nothing here waits for it. Of the queries of one kind, only the latest is answered.
class EngineProcess : public QObject {
    Q_OBJECT
public:
    using OnFailure = std::function<void(const Diagnostic&)>;

    EngineProcess(QString program, QObject* parent);
    ~EngineProcess() override;

    /// Calls one of the two functions later, unless the query is superseded or cancelled first.
    template <class Answer, class OnAnswer>
    void ask(protocol::Query query, const OnAnswer& onAnswer, OnFailure onFailure) {
        enqueue({std::move(query),
                 [onAnswer](protocol::Reply reply) { onAnswer(std::get<Answer>(std::move(reply))); },
                 std::move(onFailure)});
    }

    /// Forgets all queries, and kills the engine with whatever it has started.
    void cancel();

private:
    struct Job {
        protocol::Query query;
        std::function<void(protocol::Reply)> onReply;
        OnFailure onFailure;
        bool retried = false;
    };

    void enqueue(Job job);
    void sendNext();
    void start();
    void kill();
    void readReply();
    void onDeath();
    void giveWay();
    void fail(const QString& message);
    std::optional<Job> takeRunning();

    QString m_program;
    QProcess* m_process = nullptr;
    pid_t m_group = 0;
    std::optional<Job> m_running;
    std::map<std::size_t, Job> m_waiting; ///< By kind of query, which puts compiles first.
    QTimer m_limit;
    QTimer m_grace;
};

} // namespace heddle
