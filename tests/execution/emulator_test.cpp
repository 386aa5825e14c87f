#include "runtime/emulator/emulator.h"
#include "support.h"

#include <cmath>
#include <numeric>

using namespace heddle;
using namespace heddle::testing;

namespace {

constexpr int length = 4096;

struct Outcome {
    std::vector<float> y;
    Counters counters;
};

struct Shape {
    std::array<long, 3> grid{1, 1, 1};
    std::array<int, 3> block{32, 1, 1};
};

/// Runs a kernel whose body is on line 2. x holds 0, 1, 2, ... and y is fresh; t is the thread and b the
/// block.
Outcome emulate(const std::string& body, const Shape& shape = {}, int launches = 1) {
    const auto emulator = runtime::loadOnEmulator(
        "static __device__ inline float at(const float* p, int i) { return p[i]; } "
        "extern \"C\" __global__ void __launch_bounds__(512) k(const float* __restrict__ x, float* y) {"
        "const int t = threadIdx.x, b = blockIdx.x;\n" +
            body + "\n}",
        false, true);
    std::vector<float> values(length);
    std::iota(values.begin(), values.end(), 0);
    constexpr std::size_t bytes = length * sizeof(float);
    std::uintptr_t x = emulator->allocate(bytes);
    std::uintptr_t y = emulator->allocate(bytes);
    emulator->upload(x, values.data(), bytes);
    std::array<void*, 2> arguments{&x, &y};
    while (launches-- > 0) emulator->launch({"k", shape.grid, shape.block, arguments.data()});
    emulator->download(values.data(), y, bytes);
    return {values, emulator->takeActivity().counters.value()};
}

} // namespace

Q_DECLARE_METATYPE(Shape)

class EmulatorTest : public QObject {
    Q_OBJECT

private slots:
    void runsEveryThreadOfEveryBlock() {
        const Outcome outcome = emulate(
            "int block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + b;"
            "int i = ((block * blockDim.z + threadIdx.z) * blockDim.y + threadIdx.y) * blockDim.x + t;"
            "y[i] = sqrt(x[i] * x[i]);",
            {{2, 3, 4}, {5, 3, 2}});
        for (int index = 0; index < 720; ++index) QCOMPARE(outcome.y[index], static_cast<float>(index));
        QVERIFY(std::isnan(outcome.y[720]));
    }

    void barriersOrderATreeReduction() {
        const Outcome outcome = emulate("__shared__ __align__(16) float s[64]; s[t] = x[64 * b + t];"
                                        "for (int half = 32; half > 0; half /= 2) {"
                                        "  __syncthreads(); if (t < half) s[t] += at(s, t + half); }"
                                        "if (t == 0) y[b] = s[0];",
                                        {{2, 1, 1}, {64, 1, 1}});
        QCOMPARE(outcome.y[0], 2016.0F);
        QCOMPARE(outcome.y[1], 2016.0F + 64 * 64);
    }

    void sharedMemoryIsPoisonedForEachBlock() {
        const Outcome outcome =
            emulate("__shared__ float s[1]; if (b == 0) s[0] = 1; y[b] = s[0];", {{2, 1, 1}, {1, 1, 1}});
        QCOMPARE(outcome.y[0], 1.0F);
        QVERIFY(std::isnan(outcome.y[1]));
    }

    void whatIsOrderedIsNoRace() {
        QCOMPARE(emulate("float own[2] = {x[0], x[1]}; y[t] = at(own, t % 2);"
                         "__syncthreads(); ((char*)(y + 32))[t] = y[31 - t];",
                         {}, 2)
                     .counters.launches,
                 2U);
    }

    void detects_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<Shape>("shape");
        QTest::addColumn<QString>("message");
        const Shape twoBlocks{{2, 1, 1}, {1, 1, 1}};
        QTest::newRow("write past the end")
            << "y[4065 + t] = 0;" << Shape{}
            << "out-of-bounds access in k, at line 2 of the CUDA code: thread (31, 0, 0) of block (0, 0, 0) "
               "writes 4 bytes at byte 16384";
        QTest::newRow("read before the start") << "y[t] = x[t - 1];" << Shape{} << "reads 4 bytes at byte -4";
        QTest::newRow("past a shared array")
            << "__shared__ float s[31], next[9]; s[t] = 0; __syncthreads(); y[t] = next[0];" << Shape{}
            << "of the shared array s (124 bytes)";
        QTest::newRow("past a local array")
            << "float own[4] = {}; y[t] = own[t];" << Shape{} << "outside a local array";
        QTest::newRow("host pointer") << "y[t] = *(float*)4096;" << Shape{} << "not to device memory";
        QTest::newRow("misaligned") << "float4 v = *(const float4*)(x + 1); y[t] = v.x;" << Shape{}
                                    << "misaligned";
        QTest::newRow("two writers") << "y[0] = t;" << Shape{}
                                     << "which thread (0, 0, 0) of that block writes";
        QTest::newRow("part of a word")
            << "if (t == 0) y[0] = 1; if (t == 1) ((char*)y)[3] = 0;" << Shape{} << "race";
        QTest::newRow("write after read")
            << "y[t] = y[t + 1];" << Shape{} << "of that block reads with no barrier";
        QTest::newRow("write after all read")
            << "float v = y[0]; if (t == 31) y[0] = v;" << Shape{} << "race";
        QTest::newRow("between blocks") << "if (b == 0) y[0] = 1; __syncthreads(); y[1 + b] = y[0];"
                                        << twoBlocks << "of another block writes";
        QTest::newRow("missing barrier")
            << "__shared__ float s[32]; s[t] = x[t]; y[t] = s[31 - t];" << Shape{} << "race in k, at line 2";
        QTest::newRow("missing second barrier") << "__shared__ float s[32]; for (int r = 0; r < 2; r++) { "
                                                   "s[t] = r; __syncthreads(); y[t] = s[31 - t]; }"
                                                << Shape{} << "the shared array s";
        QTest::newRow("skipped barrier") << "if (t < 16) __syncthreads();" << Shape{}
                                         << "thread (16, 0, 0) of block (0, 0, 0) has returned";
        QTest::newRow("different barriers")
            << "if (t % 2) __syncthreads(); else __syncthreads();" << Shape{} << "divergent barrier";
        QTest::newRow("empty grid") << "" << Shape{.grid = {0, 1, 1}} << "0 blocks along x";
        QTest::newRow("tall grid") << "" << Shape{.grid = {1, 65536, 1}} << "CUDA allows 1 to 65535";
        QTest::newRow("large block") << "" << Shape{.block = {64, 32, 1}} << "2048 threads in a block";
        QTest::newRow("launch bound") << "" << Shape{.block = {513, 1, 1}} << "launch bound of 512";
        QTest::newRow("shared budget")
            << "__shared__ float s[12289]; s[t] = 0;" << Shape{} << "49156 bytes of shared memory";
    }

    void detects() {
        QFETCH(const QString, body);
        QFETCH(const Shape, shape);
        QFETCH(const QString, message);
        VERIFY_CONTAINS(errorFrom([&] { emulate(body.toStdString(), shape); }), message.toStdString());
    }

    void countsSectors_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("sectors");
        QTest::addColumn<int>("ideal");
        QTest::addColumn<double>("lanes");
        QTest::newRow("coalesced") << "y[t] = 0;" << 4 << 4 << 32.0;
        QTest::newRow("reversed") << "y[31 - t] = 0;" << 4 << 4 << 32.0;
        QTest::newRow("shifted") << "y[t + 1] = 0;" << 5 << 4 << 32.0;
        QTest::newRow("strided") << "y[8 * t] = 0;" << 32 << 4 << 32.0;
        QTest::newRow("broadcast") << "y[t] = x[5];" << 5 << 5 << 32.0;
        QTest::newRow("vectors") << "((float4*)y)[t] = ((const float4*)x)[t];" << 32 << 32 << 32.0;
        QTest::newRow("few lanes") << "if (t >= 24) y[t] = 0;" << 1 << 1 << 8.0;
        QTest::newRow("uneven loop") << "for (int i = t; i < 48; i += 32) y[i] = 0;" << 6 << 6 << 24.0;
    }

    void countsSectors() {
        QFETCH(const QString, body);
        const Counters counters = emulate(body.toStdString()).counters;
        QTEST(static_cast<int>(counters.globalSectors), "sectors");
        QTEST(static_cast<int>(counters.idealSectors), "ideal");
        QTEST(counters.lanesPerRequest, "lanes");
    }

    void countsEachWarpApart() {
        const Counters counters = emulate("y[40 * b + t] = 0;", {{2, 1, 1}, {33, 1, 1}}).counters;
        QCOMPARE(counters.globalSectors, 10U);
        QCOMPARE(counters.lanesPerRequest, 16.5);
    }

    void countsBankConflicts_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<int>("conflicts");
        QTest::newRow("row") << "__shared__ float s[32][32]; s[0][t] = 0;" << 0;
        QTest::newRow("column") << "__shared__ float s[32][32]; s[t][0] = 0;" << 31;
        QTest::newRow("padded column") << "__shared__ float s[32][33]; s[t][0] = 0;" << 0;
        QTest::newRow("every other") << "__shared__ float s[64]; s[2 * t] = 0;" << 1;
        QTest::newRow("broadcast") << "__shared__ float s[1]; y[t] = s[0];" << 0;
        QTest::newRow("doubles") << "__shared__ double s[32]; s[t] = 0;" << 0;
        QTest::newRow("column of doubles") << "__shared__ double s[32][16]; s[t][0] = 0;" << 30;
    }

    void countsBankConflicts() {
        QFETCH(const QString, body);
        const Counters counters = emulate(body.toStdString()).counters;
        QCOMPARE(counters.sharedRequests, 1U);
        QTEST(static_cast<int>(counters.bankConflicts), "conflicts");
    }

    void checksTransfersAndReleases() {
        const auto emulator = runtime::loadOnEmulator("", false, false);
        const std::uintptr_t memory = emulator->allocate(8);
        std::array<char, 9> bytes{};
        VERIFY_CONTAINS(errorFrom([&] { emulator->upload(memory, bytes.data(), 9); }), "outside");
        VERIFY_CONTAINS(errorFrom([&] { emulator->launch({"k", {1, 1, 1}, {1, 1, 1}}); }), "no such kernel");
        emulator->release(memory);
        VERIFY_CONTAINS(errorFrom([&] { emulator->download(bytes.data(), memory, 1); }), "outside");
        VERIFY_CONTAINS(errorFrom([&] { emulator->release(memory); }), "not allocated");
    }

    void aBaseIsAlignedWhereverItsRangeLies() {
        const auto emulator = runtime::loadOnEmulator("", false, false);
        runtime::makeCurrent(emulator.get());
        runtime::Library library;
        library.define(runtime::deviceInterface());
        library.add(runtime::generatedC(R"(#include "heddle_device.h"
            int survives(long first, long end) {
                char before[2000] = {0}, after[2000] = {0};
                for (long at = first; at < end; at++) before[1000 + at] = 1;
                void* base = heddle_allocate(first, end);
                heddle_upload(base, before + 1000, first, end);
                heddle_download(after + 1000, base, first, end);
                heddle_release(base, first, end);
                return (long)base % 256 == 0 && __builtin_memcmp(before, after, 2000) == 0;
            })",
                                        false));
        for (const auto& [first, end] : {std::pair(-300, 7), {300, 999}, {-9, -1}, {5, 5}})
            QVERIFY(library.function<int(long, long)>("survives")(first, end));
    }
};

QTEST_APPLESS_MAIN(EmulatorTest)
#include "emulator_test.moc"
