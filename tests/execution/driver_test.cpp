#include "jobs.h"
#include "runtime/cuda/driver.h"
#include "stand_in/cuda.h"

#include <cmath>

using namespace heddle;
using namespace heddle::testing;

namespace {

struct Outcome {
    std::array<double, 3> values{1, 2, 3};
    runtime::Activity activity;
};

/// Doubles the first two of three numbers, twice over.
Outcome useGpu(runtime::Accelerator& gpu) {
    Outcome outcome;
    constexpr std::size_t bytes = sizeof outcome.values;
    int count = 2;
    std::uintptr_t x = gpu.allocate(bytes);
    std::uintptr_t y = gpu.allocate(bytes);
    gpu.upload(x, outcome.values.data(), bytes);
    for (std::array<void*, 3> arguments : {std::array<void*, 3>{&count, &x, &y}, {&count, &y, &y}})
        gpu.launch({"twice", {1, 1, 1}, {32, 1, 1}, arguments.data()});
    gpu.download(outcome.values.data(), y, bytes);
    gpu.release(x);
    gpu.release(y);
    outcome.activity = gpu.takeActivity();
    return outcome;
}

std::unique_ptr<runtime::Accelerator> load() { return runtime::loadOnGpu(onCuda().cuda, false); }

} // namespace

class DriverTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() {
        REQUIRE_NVRTC();
        qputenv("LD_LIBRARY_PATH", STAND_IN_FOLDER ":" + qgetenv("LD_LIBRARY_PATH")); // For the workers.
    }

    void init() { stand_in::control() = {}; }

    void describesTheGpu() {
        const runtime::Gpu gpu = runtime::findGpu().gpu.value();
        QCOMPARE(gpu.name, "Stand-in GPU");
        QCOMPARE(gpu.architecture, 86);
        QCOMPARE(gpu.driverVersion, "12.4");
    }

    void timesTheLaunchesAloneAndGivesEverythingBack() {
        const Outcome outcome = useGpu(*load());
        QCOMPARE(outcome.values[1], 8.0);
        QVERIFY(std::isnan(outcome.values[2]));
        QCOMPARE(outcome.activity.launches, 2U);
        QCOMPARE(outcome.activity.kernelSeconds, 2e-3);
        QCOMPARE(stand_in::control().liveHandles, 0);
    }

    void noErrorGoesUnnoticed() {
        const auto scenario = [](std::unique_ptr<runtime::Accelerator>& gpu) { useGpu(*(gpu = load())); };
        std::unique_ptr<runtime::Accelerator> first;
        scenario(first);
        const std::vector<std::string> calls = stand_in::control().calls;
        QVERIFY(calls.size() > 20);
        for (int index = 0; index < std::ssize(calls); ++index) {
            std::unique_ptr<runtime::Accelerator> gpu;
            stand_in::control() = {.failingCall = index};
            QCOMPARE(errorFrom([&] { scenario(gpu); }),
                     calls[index] + " failed: injected fault (CUDA error 999)");
        }
    }

    void refusesALaunchThatWouldWrapRound() {
        VERIFY_CONTAINS(errorFrom([] { load()->launch({"twice", {(1L << 32) + 1, 1, 1}, {1, 1, 1}}); }),
                        "CUDA allows");
    }

    void theWorkerReportsDeviceTimeOnlyForWorkDoneThere() {
        measure::Job job = vectorJob(doubling, rampMain);
        job.timed = true;
        const Report report = measured(job, {onCuda(), onCuda("return 1;")});
        const Measurement& onGpu = report.variants.at(0);
        QVERIFY(onGpu.correct);
        QCOMPARE(onGpu.device, Device::Gpu);
        QCOMPARE(onGpu.seconds.value().median, 1e-3);
        QVERIFY(onGpu.transferSeconds > 0);
        QVERIFY(!onGpu.counters);

        const Measurement& fallenBack = report.variants[1];
        QVERIFY(fallenBack.correct);
        QVERIFY(!fallenBack.seconds);
        VERIFY_CONTAINS(notesOf(fallenBack), "ran as written, on the CPU");
    }
};

QTEST_APPLESS_MAIN(DriverTest)
#include "driver_test.moc"
