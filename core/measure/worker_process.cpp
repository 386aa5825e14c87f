#include "measure/worker_process.h"

#include "measure/worker.h"
#include "runtime/stopwatch.h"

#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <utility>

namespace heddle::measure {
namespace {

Error cannotStart(int cause) {
    return {Problem::RunFailed, std::string("cannot start the worker: ") + std::strerror(cause)};
}

} // namespace

void WorkerProcess::Descriptor::reset(int number) {
    if (m_number >= 0) close(m_number);
    m_number = number;
}

void WorkerProcess::Descriptor::readInto(std::string& text) {
    if (m_number < 0) return;
    std::array<char, 1 << 18> bytes;
    const ssize_t count = recv(m_number, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (count > 0)
        text.append(bytes.data(), count);
    else if (count == 0 || errno != EAGAIN)
        reset();
}

// Sockets and not pipes, because writing to a dead worker must not raise SIGPIPE.
void WorkerProcess::connect(Descriptor& ours, Descriptor& theirs) {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) throw cannotStart(errno);
    ours.reset(ends[0]);
    theirs.reset(ends[1]);
}

WorkerProcess::WorkerProcess(const std::filesystem::path& program, const Order& order) {
    Descriptor channel;
    Descriptor output;
    connect(m_channel, channel);
    if (!order.arguments) connect(m_output, output);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    if (order.arguments) {
        posix_spawn_file_actions_adddup2(&actions, channel.get(), sideChannel);
    } else {
        posix_spawn_file_actions_adddup2(&actions, channel.get(), STDIN_FILENO);
        posix_spawn_file_actions_adddup2(&actions, channel.get(), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, output.get(), STDERR_FILENO);
    }
    const std::array<const char*, 4> words{program.c_str(), "worker",
                                           order.arguments ? "--keep-streams" : nullptr};
    const int failure =
        posix_spawn(&m_id, program.c_str(), &actions, nullptr, const_cast<char**>(words.data()), environ);
    posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw cannotStart(failure);
    channel.reset();

    // If the worker is dead already, `next` will tell how.
    const std::string line = encode(order);
    for (std::string_view rest = line; !rest.empty();) {
        const ssize_t sent = send(m_channel.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR) break;
        rest.remove_prefix(std::max<ssize_t>(sent, 0));
    }
}

WorkerProcess::~WorkerProcess() {
    if (m_id == 0) return;
    kill(m_id, SIGKILL);
    reap();
}

WorkerProcess::Ended WorkerProcess::reap() {
    int status = 0;
    while (waitpid(m_id, &status, 0) < 0 && errno == EINTR) {
    }
    m_id = 0;
    return WIFSIGNALED(status) ? Ended{.signal = WTERMSIG(status)} : Ended{.status = WEXITSTATUS(status)};
}

std::variant<Event, WorkerProcess::Ended, WorkerProcess::Silent> WorkerProcess::next(double seconds) {
    constexpr std::size_t printedKept = 1000;
    const runtime::Stopwatch watch;
    for (;;) {
        if (const std::size_t end = m_received.find('\n'); end != std::string::npos) {
            Event event = decodeEvent(std::string_view(m_received).substr(0, end));
            m_received.erase(0, end + 1);
            return event;
        }
        if (m_channel.get() < 0) return reap();
        const double left = seconds - watch.seconds();
        if (left <= 0) return Silent{};
        std::array<pollfd, 2> watched{{{m_channel.get(), POLLIN, 0}, {m_output.get(), POLLIN, 0}}};
        poll(watched.data(), watched.size(), 1 + static_cast<int>(1000 * std::min(left, 3600.0)));
        m_channel.readInto(m_received);
        m_output.readInto(m_printed);
        m_printed.erase(0, m_printed.size() - std::min(m_printed.size(), printedKept));
    }
}

} // namespace heddle::measure
