#include "measure/worker.h"

#include "base/files.h"
#include "measure/failure.h"
#include "measure/messages.h"
#include "measure/program.h"

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

namespace heddle::measure {
namespace {

/// Where orders come from and events go, out of the way of the user's program.
class Channel {
public:
    Channel(int in, int out) : m_in(fdopen(duplicate(in), "r")), m_out(fdopen(duplicate(out), "w")) {}

    Order receive() const {
        std::string line;
        for (int byte = 0; (byte = std::getc(m_in)) != EOF && byte != '\n';) line += static_cast<char>(byte);
        return decodeOrder(line);
    }

    void send(const Event& event) const {
        if (std::fputs(encode(event).c_str(), m_out) == EOF || std::fflush(m_out) == EOF) _exit(EXIT_FAILURE);
    }

    /// Skips the clean-up at exit: the user's program is still in the middle of a call.
    [[noreturn]] void finish(const Event& event) const {
        std::fflush(stdout);
        send(event);
        _exit(EXIT_SUCCESS);
    }

private:
    static int duplicate(int descriptor) { return fcntl(descriptor, F_DUPFD_CLOEXEC, sideChannel + 1); }

    std::FILE* m_in;
    std::FILE* m_out;
};

void takeOverStreams() {
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    setlinebuf(stdout); // So that a crash does not take the last words with it.
}

/// The entry is run from inside a call of itself, and so is the compiler, which needs more than the usual
/// stack.
void growStack() {
    constexpr rlim_t wanted = 96 << 20;
    rlimit limit{};
    getrlimit(RLIMIT_STACK, &limit);
    limit.rlim_cur = std::max(limit.rlim_cur, std::min(wanted, limit.rlim_max));
    setrlimit(RLIMIT_STACK, &limit);
}

[[noreturn]] void execute(const Order& order, const Channel& channel) {
    const Job& job = order.job;
    static runtime::Library library;
    Fallbacks fallbacks(job, [&](const Diagnostic& warning) { channel.send(std::vector{warning}); });
    library.define(fallbacks.symbols());
    library.add(userUnit(job.source, job.source.path, splicedText(job), true));
    for (const std::string& path : job.source.otherFiles)
        library.add(userUnit(job.source, path, readFile(path), true));
    const std::unique_ptr<runtime::Accelerator> accelerator =
        addCandidate(library, job.candidates.at(0), false);
    runtime::makeCurrent(accelerator.get());
    void* const main = library.find("main");

    library.runConstructors();
    // Whether main returns or calls exit, the program's handlers run, and its code outlives its threads.
    on_exit(
        [](int status, void*) {
            library.runDestructors();
            std::fflush(nullptr);
            _exit(status);
        },
        nullptr);
    std::vector<std::string> commandLine = *order.arguments;
    commandLine.insert(commandLine.begin(), job.source.path);
    std::exit(callMain(main, std::move(commandLine)));
}

} // namespace

void dieWithParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void runWorker(bool keepsStreams) {
    dieWithParent();
    growStack();
    // By default idle OpenMP threads spin for 200 ms, and would slow whatever is timed next.
    setenv("KMP_BLOCKTIME", "1", 0);
    const Channel channel =
        keepsStreams ? Channel(sideChannel, sideChannel) : Channel(STDIN_FILENO, STDOUT_FILENO);
    keepsStreams ? void(close(sideChannel)) : takeOverStreams();
    try {
        const Order order = channel.receive();
        if (order.arguments) execute(order, channel);
        measureHere(
            order.job, [&](const Progress& progress) { channel.send(progress); },
            [&](const Report& report) { channel.finish(report); });
    } catch (const std::exception&) {
        channel.finish(currentFailure());
    }
}

} // namespace heddle::measure
