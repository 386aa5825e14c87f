#include "compiler/programs.h"

using namespace heddle;
using namespace heddle::testing;

namespace {

const Source stencil = sourceOf(R"(
void f(int n, float A[n + 2][n + 2], float B[n][n], float last[1]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            B[i][j] = A[i][j + 1] + A[i + 1][j] + A[i + 1][j + 2] + A[i + 2][j + 1];
    last[0] = B[n - 1][n - 1];
})");

Counters countersOf(const Source& source, const Variant& variant) {
    const Report report = run(source, {variant});
    const bool counted = !report.variants.empty() && report.variants.front().correct;
    return counted ? report.variants.front().counters.value() : Counters{};
}

} // namespace

class GpuStepsTest : public QObject {
    Q_OBJECT
private slots:
    void mappingKeepsTheResult_data() {
        QTest::addColumn<QString>("recipe");
        for (const char* recipe :
             {"map S0.i=4 S0.j=8", "map S0.j=8", "blocks S0.i S0.j",
              "tile S0.j=8\nblocks S0.i S0.j_tile\nthreads S0.j", "map S0.i=4 S0.j=8\nstage-shared S0.j A",
              "map S0.i=4 S0.j=8\nstage-shared S0.j_tile A",
              "map S0.i=8\ntile S0.j=4\nstage-shared S0.j_tile A\nstage S0.j_tile B"})
            QTest::newRow(recipe) << recipe;
    }

    void mappingKeepsTheResult() {
        QFETCH(QString, recipe);
        COMPARE_TEXT(faultsAroundTile(stencil, {byHand(recipe.toStdString(), Target::Cuda)}, {"n"}, 8), "");
    }

    void unmappedCodeIsAKernelOfOneThread() {
        const Snapshot snapshot = compile(stencil, byHand("map S0.i=4 S0.j=8", Target::Cuda));
        QCOMPARE(snapshot.kernels, 2);
        VERIFY_CONTAINS(snapshot.cuda.text, "__launch_bounds__(32)");
        VERIFY_CONTAINS(snapshot.cuda.text, "__launch_bounds__(1)");
    }

    void sharedMemorySavesGlobalLoads() {
        const Source sized = sourceOf(*stencil.text, {{"n", "64"}});
        const Counters plain = countersOf(sized, byHand("map S0.i=16 S0.j=32", Target::Cuda));
        const Counters staged =
            countersOf(sized, byHand("map S0.i=16 S0.j=32\nstage-shared S0.j A", Target::Cuda));
        QVERIFY(staged.sharedRequests > 0);
        QVERIFY(staged.globalSectors * 3 < plain.globalSectors * 2);
    }

    void automaticProductIsTiledAndCoalesced() {
        const Counters counters =
            countersOf(sample("matmul.c", {{"n", "64"}, {"m", "64"}, {"p", "64"}}), automatic(Target::Cuda));
        QVERIFY(counters.sharedRequests > 0);
        QCOMPARE(counters.globalSectors, counters.idealSectors);
        QCOMPARE(counters.bankConflicts, 0U);
        QCOMPARE(counters.lanesPerRequest, 32.0);
    }

    void isRefused_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* recipe, const char* reason) {
            QTest::newRow(recipe) << recipe << reason;
        };
        row("map S0.i=64 S0.j=64", "at most 1024 threads");
        row("tile S0.j=8\nthreads S0.j", "not inside a loop that is mapped to blocks");
        row("blocks S0.i\nthreads S0.j", "fixed number of iterations");
        row("blocks S0.i\nblocks S0.j", "the same axis");
        row("map S0.i=8\nmap S0.j=8", "inside threads");
        row("map S0.i=4 S0.j=8\nstage-shared S0.j B", "holds only what is read");
        row("map S0.i=4 S0.j=8\nstage S0.j_tile A", "does not belong to one thread");
        row("tile S0.j=8\nstage-shared S0.j_tile A", "does not belong to one block");
        row("tile S0.i=128 S0.j=128\nblocks S0.i_tile S0.j_tile\nstage-shared S0.j_tile A",
            "there is room for 49152");
    }

    void isRefused() {
        QFETCH(QString, recipe);
        QFETCH(QString, reason);
        const Decision decision = lastStep(stencil, recipe.toStdString(), Target::Cuda);
        QCOMPARE(decision.verdict, Verdict::Refused);
        VERIFY_CONTAINS(decision.reason, reason.toStdString());
    }
};

QTEST_GUILESS_MAIN(GpuStepsTest)
#include "gpu_steps_test.moc"
