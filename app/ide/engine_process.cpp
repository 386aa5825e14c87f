#include "app/ide/engine_process.h"

#include <csignal>
#include <sys/prctl.h>
#include <unistd.h>

namespace heddle {
namespace {

using namespace std::chrono_literals;

/// How long a query may take that runs none of the user's code.
constexpr std::chrono::seconds longestQuery = 120s;

/// How long an outdated query may hold up a newer one. Killing the engine loses its caches.
constexpr std::chrono::seconds grace = 3s;

bool runsUserCode(const protocol::Query& query) { return std::holds_alternative<protocol::Measure>(query); }

} // namespace

EngineProcess::EngineProcess(QString program, QObject* parent)
    : QObject(parent), m_program(std::move(program)) {
    m_limit.setSingleShot(true);
    m_grace.setSingleShot(true);
    connect(&m_grace, &QTimer::timeout, this, &EngineProcess::giveWay);
    connect(&m_limit, &QTimer::timeout, this,
            [this] { fail(tr("the compiler was stopped after %1 seconds").arg(longestQuery.count())); });
}

EngineProcess::~EngineProcess() {
    kill();
    for (QProcess* dying : findChildren<QProcess*>()) dying->waitForFinished();
}

void EngineProcess::cancel() {
    m_waiting.clear();
    takeRunning();
    kill();
}

void EngineProcess::enqueue(Job job) {
    const std::size_t kind = job.query.index();
    const bool outdatesRunning = m_running && (m_running->query.index() == kind ||
                                               std::holds_alternative<protocol::Compile>(job.query));
    if (outdatesRunning && !m_grace.isActive()) m_grace.start(grace);
    m_waiting.insert_or_assign(kind, std::move(job));
    sendNext();
}

void EngineProcess::sendNext() {
    if (m_running || m_waiting.empty()) return;
    m_running = std::move(m_waiting.extract(m_waiting.begin()).mapped());
    if (!runsUserCode(m_running->query)) m_limit.start(longestQuery);
    if (!m_process) start();
    if (m_process->isOpen())
        m_process->write(QByteArray::fromStdString(protocol::encode(m_running->query) + '\n'));
}

void EngineProcess::start() {
    m_process = new QProcess(this);
    m_process->setProcessChannelMode(QProcess::ForwardedErrorChannel);
    // A group of its own lets one signal reach the workers too, and no engine outlives the window.
    m_process->setChildProcessModifier([] {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
    });
    connect(m_process, &QProcess::readyReadStandardOutput, this, &EngineProcess::readReply);
    connect(m_process, &QProcess::finished, this, &EngineProcess::onDeath);
    // Queued, because `start` itself can report the failure.
    connect(
        m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart && m_process)
                fail(tr("cannot start %1: %2").arg(m_program, m_process->errorString()));
        },
        Qt::QueuedConnection);
    m_process->start(m_program, {"engine"});
    m_group = static_cast<pid_t>(m_process->processId());
}

void EngineProcess::kill() {
    if (!m_process) return;
    QProcess* process = std::exchange(m_process, nullptr);
    process->disconnect(this);
    if (m_group > 0) ::kill(-m_group, SIGKILL);
    if (process->state() == QProcess::NotRunning) {
        process->deleteLater();
    } else {
        connect(process, &QProcess::finished, process, &QObject::deleteLater);
        process->kill(); // It may be too young to have its group.
    }
}

/// Returns nothing if no query was running, or if a newer one of its kind has made it pointless.
std::optional<EngineProcess::Job> EngineProcess::takeRunning() {
    m_limit.stop();
    m_grace.stop();
    std::optional<Job> job = std::exchange(m_running, std::nullopt);
    if (job && m_waiting.contains(job->query.index())) return std::nullopt;
    return job;
}

void EngineProcess::readReply() {
    if (!m_process->canReadLine()) return;
    protocol::Reply reply;
    try {
        reply = protocol::decodeReply(m_process->readLine().toStdString());
        invariant(m_running && reply.index() == m_running->query.index(), "an answer to the query");
    } catch (const std::exception& error) {
        fail(tr("the engine's reply cannot be read: %1").arg(error.what()));
        return;
    }
    if (const std::optional<Job> job = takeRunning()) job->onReply(std::move(reply));
    sendNext();
}

void EngineProcess::onDeath() {
    // An earlier query or another program may be to blame, so a fresh engine gets one more try.
    if (m_running && !m_running->retried && !runsUserCode(m_running->query)) {
        m_running->retried = true;
        giveWay();
        return;
    }
    const QString how = m_process->exitStatus() == QProcess::CrashExit
                            ? tr("crashed")
                            : tr("ended with status %1").arg(m_process->exitCode());
    fail(tr("the engine %1; nothing is lost, and the next request starts a new one").arg(how));
}

/// Restarts the engine, and puts the running query back among those that wait.
void EngineProcess::giveWay() {
    if (std::optional<Job> job = takeRunning()) {
        const std::size_t kind = job->query.index();
        m_waiting.emplace(kind, std::move(*job));
    }
    kill();
    sendNext();
}

void EngineProcess::fail(const QString& message) {
    const std::optional<Job> job = takeRunning();
    kill();
    if (job) job->onFailure({.problem = Problem::RunFailed, .message = message.toStdString()});
    sendNext();
}

} // namespace heddle
