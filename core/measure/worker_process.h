#pragma once

#include "measure/messages.h"

#include <sys/types.h>

#include <filesystem>

namespace heddle::measure {

/// A worker, seen from its parent. It is killed when this is destroyed.
class WorkerProcess {
public:
    /// Starts `program worker` and sends the order. One that runs `main` shares our standard streams.
    WorkerProcess(const std::filesystem::path& program, const Order& order);
    ~WorkerProcess();
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;

    struct Ended {
        int status = 0;
        int signal = 0; ///< The one that killed it, or 0.
    };
    struct Silent {};

    /// Waits for the next event, the worker's end, or `seconds` without either.
    std::variant<Event, Ended, Silent> next(double seconds);

    /// The end of what a measured program has printed.
    const std::string& printed() const { return m_printed; }

private:
    class Descriptor {
    public:
        Descriptor() = default;
        Descriptor(const Descriptor&) = delete;
        Descriptor& operator=(const Descriptor&) = delete;
        ~Descriptor() { reset(); }

        int get() const { return m_number; }
        void reset(int number = -1);
        /// Appends what can be read without waiting, and closes at the end of the stream.
        void readInto(std::string& text);

    private:
        int m_number = -1;
    };

    static void connect(Descriptor& ours, Descriptor& theirs);
    Ended reap();

    pid_t m_id = 0;
    Descriptor m_channel;
    Descriptor m_output;
    std::string m_received;
    std::string m_printed;
};

} // namespace heddle::measure
