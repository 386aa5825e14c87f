#include "runtime/emulator/emulator.h"

#include "runtime/emulator/fiber.h"
#include "runtime/emulator/instrument.h"
#include "runtime/emulator/memory.h"
#include "runtime/emulator/traffic.h"
#include "runtime/jit/thunk.h"

#include <fmt/format.h>

#include <cstring>
#include <deque>

namespace heddle::runtime::emulator {
namespace {

using Index = std::array<unsigned, 3>;

/// Where a thread has stopped: at a `__syncthreads()`, or with line 0 at its end.
struct Stop {
    int line = 0;
    int which = 0;
    bool operator==(const Stop&) const = default;
};

std::string toText(const Index& index) { return fmt::format("({})", fmt::join(index, ", ")); }

std::string toText(const Stop& stop) {
    return stop.line == 0 ? "has returned" : fmt::format("waits at line {}", stop.line);
}

/// Steps to the next index, x first. Returns false on wrapping round to zero.
bool advance(Index& index, const Index& extent) {
    for (std::size_t axis = 0; axis < index.size(); ++axis) {
        if (++index[axis] < extent[axis]) return true;
        index[axis] = 0;
    }
    return false;
}

class Emulator;
Emulator* running = nullptr;

class Emulator final : public Accelerator {
public:
    Emulator(const std::string& cuda, bool exact, bool counting) {
        m_library.define({{"threadIdx", &m_thread},
                          {"blockIdx", &m_block},
                          {"blockDim", &m_blockExtent},
                          {"gridDim", &m_gridExtent},
                          {"heddle_access", addressOf(access)},
                          {"heddle_check_local", addressOf(checkLocal)},
                          {"heddle_barrier", addressOf(barrier)}});
        std::vector<std::string> flags = nativeFlags(exact);
        flags.insert(flags.end(), {"-O1", "-xc++", "-std=c++17", "-fno-math-errno", "-fno-strict-aliasing",
                                   "-gline-tables-only", "-include", "heddle_emulator.h"});
        m_library.add({.path = "generated.cu",
                       .text = cuda,
                       .flags = std::move(flags),
                       .generated = true,
                       .rewrite = [this](llvm::Module& module) { m_facts = instrument(module); }});
        for (const auto& [name, kernel] : m_facts.kernels)
            m_thunks[&kernel] = m_library.function<Thunk>(kernel.thunk);
        for (const SharedArray& array : m_facts.sharedArrays) m_memory.add(Buffer(array.bytes, array.name));
        if (counting) m_traffic.emplace(m_facts.sites.size());
    }

    Device kind() const override { return Device::Emulator; }
    std::string name() const override { return "CUDA emulator"; }

    std::uintptr_t allocate(std::size_t bytes) override { return m_memory.add(Buffer(bytes)); }
    void release(std::uintptr_t start) override { m_memory.release(start); }

    void upload(std::uintptr_t to, const void* from, std::size_t bytes) override {
        std::memcpy(m_memory.range(to, bytes), from, bytes);
    }

    void download(void* to, std::uintptr_t from, std::size_t bytes) override {
        std::memcpy(to, m_memory.range(from, bytes), bytes);
    }

    void launch(const Launch& launch) override {
        const KernelFacts& kernel = admit(launch);
        running = this;
        m_launch = launch;
        m_code = m_thunks.at(&kernel);
        std::ranges::copy(launch.grid, m_gridExtent.begin());
        std::ranges::copy(launch.block, m_blockExtent.begin());
        while (kernel.hasBarriers && std::ssize(m_fibers) < launch.threadsPerBlock())
            m_fibers.emplace_back([this] { runThread(); });
        m_clock.startLaunch();
        do runBlock(kernel);
        while (advance(m_block, m_gridExtent));
        ++m_launches;
    }

    Activity takeActivity() override {
        Activity activity{.launches = std::exchange(m_launches, 0)};
        if (m_traffic) {
            activity.counters = m_traffic->take();
            activity.counters->launches = activity.launches;
        }
        return activity;
    }

private:
    const KernelFacts& admit(const Launch& launch) const {
        checkLimits(launch);
        const auto refuse = [&](const std::string& why) {
            return Error(Problem::RunFailed, fmt::format("cannot launch {}: {}", launch.kernel, why));
        };
        const auto found = m_facts.kernels.find(launch.kernel);
        if (found == m_facts.kernels.end()) throw refuse("there is no such kernel");
        const KernelFacts& kernel = found->second;
        if (kernel.launchBound > 0 && launch.threadsPerBlock() > kernel.launchBound)
            throw refuse(fmt::format("{} threads in a block exceed its launch bound of {}",
                                     launch.threadsPerBlock(), kernel.launchBound));
        long sharedBytes = 0;
        for (const std::size_t array : kernel.sharedArrays) sharedBytes += m_facts.sharedArrays[array].bytes;
        if (sharedBytes > GpuLimits::staticSharedBytes)
            throw refuse(fmt::format("it declares {} bytes of shared memory; CUDA allows {}", sharedBytes,
                                     GpuLimits::staticSharedBytes));
        return kernel;
    }

    void runBlock(const KernelFacts& kernel) {
        for (const std::size_t array : kernel.sharedArrays) m_memory.find(Memory::addressOf(array))->poison();
        m_clock.startBlock();
        while (runToBarrier(kernel.hasBarriers) != Stop{}) m_clock.passBarrier();
    }

    /// Runs each thread of the block until it stops, and returns where they all did.
    Stop runToBarrier(bool onFibers) {
        constexpr int warpSize = GpuLimits::warpSize;
        const int threads = static_cast<int>(m_launch.threadsPerBlock());
        Stop first;
        for (m_number = 0; m_number < threads; ++m_number, advance(m_thread, m_blockExtent)) {
            const int lane = m_number % warpSize;
            const int lanes = std::min(warpSize, threads - (m_number - lane));
            m_clock.switchTo(m_number);
            if (m_traffic) m_traffic->switchTo(lane, lanes);
            onFibers ? m_fibers[m_number].resume() : runThread();
            if (m_number == 0) first = m_stop;
            if (m_stop != first)
                fail("divergent barrier", std::max(m_stop.line, first.line),
                     fmt::format("{}, while thread (0, 0, 0) {}", toText(m_stop), toText(first)));
            if (m_traffic && lane == lanes - 1) m_traffic->finishWarp();
        }
        return first;
    }

    void runThread() {
        m_stackTop = __builtin_frame_address(0);
        m_code(m_launch.arguments, nullptr);
        m_stop = {};
    }

    static void barrier(int line, int which) {
        Emulator& self = *running;
        void* const stackTop = self.m_stackTop;
        self.m_stop = {line, which};
        self.m_fibers[self.m_number].pause();
        self.m_stackTop = stackTop;
    }

    static void* access(int number, void* pointer, std::size_t bytes) {
        Emulator& self = *running;
        const Site& site = self.m_facts.sites[number];
        const auto address = reinterpret_cast<std::uintptr_t>(pointer);
        Buffer* buffer = self.m_memory.find(address);
        if (!buffer) {
            const bool isLocal = pointer > __builtin_frame_address(0) && pointer < self.m_stackTop;
            if (isLocal) return pointer;
            self.fail("bad access", site.line, "follows a pointer that is not to device memory");
        }
        const std::int64_t offset = Memory::offsetOf(address);
        if (!buffer->holds(offset, bytes)) self.failAccess("out-of-bounds access", site, address, bytes);
        if ((address & (site.alignment - 1)) != 0) self.failAccess("misaligned access", site, address, bytes);
        if (const std::optional<Conflict> conflict = buffer->touch(offset, bytes, site.writes, self.m_clock))
            self.failAccess("race", site, address, bytes, conflict);
        if (self.m_traffic) self.m_traffic->record(number, address, bytes, buffer->isShared());
        return buffer->data() + offset;
    }

    static void checkLocal(int line, long offset, long lastOffset) {
        if (offset < 0 || offset > lastOffset)
            running->fail("out-of-bounds access", line,
                          fmt::format("reaches outside a local array, at byte {}", offset));
    }

    [[noreturn, gnu::cold]] void failAccess(const char* fault, const Site& site, std::uintptr_t address,
                                            std::size_t bytes, std::optional<Conflict> conflict = {}) {
        const Buffer& buffer = *m_memory.find(address);
        std::string deed = fmt::format(
            "{} {} bytes at byte {} of {} ({} bytes)", site.writes ? "writes" : "reads", bytes,
            Memory::offsetOf(address),
            buffer.isShared() ? "the shared array " + buffer.name() : "a global array", buffer.size());
        if (conflict) {
            const unsigned other = Clock::threadOf(conflict->stamp);
            const auto [width, height, depth] = m_blockExtent;
            deed += fmt::format(", which thread {} {} {}",
                                toText(Index{other % width, other / width % height, other / width / height}),
                                m_clock.inOtherBlock(conflict->stamp) ? "of another block" : "of that block",
                                conflict->wrote ? "writes" : "reads");
            if (!m_clock.inOtherBlock(conflict->stamp)) deed += " with no barrier in between";
        }
        fail(fault, site.line, deed);
    }

    [[noreturn, gnu::cold]] void fail(const char* fault, int line, const std::string& deed) const {
        throw Error(Problem::RunFailed,
                    fmt::format("{} in {}, at line {} of the CUDA code: thread {} of block {} {}", fault,
                                m_launch.kernel, line, toText(m_thread), toText(m_block), deed));
    }

    Library m_library;
    Facts m_facts;
    std::map<const KernelFacts*, Thunk*> m_thunks;
    Memory m_memory;
    Clock m_clock;
    std::optional<Traffic> m_traffic;
    std::uint64_t m_launches = 0;

    Launch m_launch;
    Thunk* m_code = nullptr;
    Index m_gridExtent{};
    Index m_blockExtent{};
    Index m_block{};
    Index m_thread{};
    int m_number = 0; ///< The running thread's place in its block.
    void* m_stackTop = nullptr;
    Stop m_stop;
    std::deque<Fiber> m_fibers; ///< Last, because a paused fiber unwinds through the library's code.
};

} // namespace
} // namespace heddle::runtime::emulator

namespace heddle::runtime {

std::unique_ptr<Accelerator> loadOnEmulator(const std::string& cuda, bool exact, bool counting) {
    return std::make_unique<emulator::Emulator>(cuda, exact, counting);
}

} // namespace heddle::runtime
