#include "compiler/programs.h"

using namespace heddle;
using namespace heddle::testing;

namespace {

const Source product = sourceOf(R"(
void f(int n, int A[n][n], int B[n][n], unsigned C[n][n]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            C[i][j] = 0;
            for (int k = 0; k < n; k++)
                C[i][j] = C[i][j] * 3 + (A[i][k] ^ B[k][j]);
        }
})");

const Source lookAhead = sourceOf(R"(
void f(int n, unsigned a[n + 1], unsigned b[n + 1], unsigned c[n], unsigned d[n]) {
    for (int i = 0; i <= n; i++)
        b[i] = 2 * a[i];
    for (int i = 0; i < n; i++)
        d[i] = a[i] + 1;
    for (int k = 0; k < n; k++)
        c[k] = b[k + 1] - b[k];
})");

const Source relaxation = sourceOf(R"(
void f(int n, unsigned A[n][n]) {
    for (int i = 1; i < n; i++)
        for (int j = 1; j < n - 1; j++)
            A[i][j] = A[i - 1][j + 1] + 3 * A[i][j - 1];
})");

} // namespace

class LoopStepsTest : public QObject {
    Q_OBJECT
private slots:
    void reshapesTheTreeAndKeepsTheResult_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("nesting");
        const auto row = [](const char* recipe, const char* nesting) {
            QTest::newRow(recipe) << recipe << nesting;
        };
        row("interchange S0.i S0.j", "j(i(S0 k(S1)))");
        row("distribute S0.j", "i(j(S0) j(k(S1)))");
        row("distribute S0.i S1\nreorder S1.k S1.j S1.i", "i(j(S0)) k(j(i(S1)))");
        row("distribute S0.i\nfuse S0 S1 depth=2\nreverse S0.j\nparallel S0.i", "i(j(S0 k(S1)))");
        row("tile S0.j=4 S0.i=4\ntile S0.i=3\nreverse S0.i\nunroll S0.j",
            "j_tile(i_tile(i_tile2(i(j(S0 k(S1))))))");
        row("unroll-jam S0.i=4\nunroll-jam S0.j=2", "i(j(i_jam(j_jam(S0)) k(i_jam(j_jam(S1)))))");
        row("vector-jam S0.j=4", "i(j(j_jam(S0) k(j_jam(S1))))");
    }

    void reshapesTheTreeAndKeepsTheResult() {
        QFETCH(QString, recipe);
        QFETCH(QString, nesting);
        const std::string steps = recipe.toStdString();
        COMPARE_TEXT(nestingOf(compile(product, byHand(steps))), nesting.toStdString());
        COMPARE_TEXT(faultsAroundTile(product, {byHand(steps), byHand(steps, Target::Cuda)}, {"n"}, 4), "");
    }

    void refusalNamesBothInstancesAndTheElement() {
        const Decision refused = lastStep(relaxation, "interchange S0.i S0.j");
        QCOMPARE(refused.verdict, Verdict::Refused);
        COMPARE_TEXT(refused.reason,
                     "Cannot interchange S0.i and S0.j: S0 at i=2, j=1 reads A[1][2] (line 5), which "
                     "S0 writes later, at i=1, j=2 (line 5).");
        QVERIFY(refused.witness);
        QCOMPARE(refused.witness->first.iteration, (std::vector<long>{1, 2}));
        QCOMPARE(refused.witness->sizes, std::vector<long>{4});
    }

    void isRefused_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("reason");
        const auto row = [](const char* recipe, const char* reason) {
            QTest::newRow(recipe) << recipe << reason;
        };
        row("reverse S1.k", "writes later");
        row("parallel S1.k", "in another iteration of k");
        row("vectorize S1.k", "in another iteration of k");
        row("vectorize S0.j", "inside a vector loop");
        row("unroll S1.k", "fixed number of iterations");
        row("unroll-jam S0.i=1000", "at most 64");
        row("fuse S0 S1", "no loops left");
        row("reorder S0.i S0.j", "in that order already");
        row("parallel S0.i\nparallel S0.j", "already takes all threads");
        row("parallel S0.i\nparallel S0.i", "already marked 'parallel'");
        row("map S0.i=32", "needs the CUDA target");
        // What an earlier step established has to survive a later one.
        row("distribute S0.i\nvectorize S0.j\ninterchange S0.i S0.j", "inside a vector loop");
    }

    void isRefused() {
        QFETCH(QString, recipe);
        QFETCH(QString, reason);
        const Decision decision = lastStep(product, recipe.toStdString());
        QCOMPARE(decision.verdict, Verdict::Refused);
        VERIFY_CONTAINS(decision.reason, reason.toStdString());
    }

    void distributingAnInnerLoopIsJudgedToo() {
        const Source source = sourceOf(R"(
void f(int n, int A[n][n], int B[n][n], int s[1]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            s[0] = A[i][j];
            B[i][j] = s[0];
        }
})");
        QCOMPARE(lastStep(source, "distribute S0.j S1").verdict, Verdict::Refused);
    }

    void statementsOnAlternateIterationsKeepTheirOwn() {
        const Source source = sourceOf(R"(
void f(int n, unsigned a[n + 1]) {
    for (int j = 0; j < n; j++) {
        if (j % 2 == 0) a[j] += 7;
        a[j + 1] = a[j] * 3 + a[j + 1];
    }
})");
        COMPARE_TEXT(faultsAroundTile(source, {byHand(""), byHand("", Target::Cuda)}, {"n"}, 4), "");
    }

    void imperfectNestGetsDistributionAsItsRemedy() {
        const Decision refused = lastStep(product, "interchange S1.j S1.k");
        QCOMPARE(refused.remedy, (std::vector<std::string>{"distribute S1.j S1", "interchange S1.j S1.k"}));
    }

    void fusionThatLooksAheadGetsAShiftAsItsRemedy() {
        const Decision refused = lastStep(lookAhead, "fuse S0 S2");
        VERIFY_CONTAINS(refused.reason,
                        "S2 at k=0 reads b[1] (line 8), which S0 writes later, at i=1 (line 4). "
                        "Shifting S2 by 1 makes it legal.");
        QCOMPARE(refused.remedy, std::vector<std::string>{"fuse S0 S2 shift=1"});
        const std::string remedy = refused.remedy.front();
        COMPARE_TEXT(nestingOf(compile(lookAhead, byHand(remedy))), "i(S1) i(S0 S2)");
        COMPARE_TEXT(faultsAroundTile(lookAhead, {byHand(remedy), byHand(remedy, Target::Cuda)}, {"n"}, 4),
                     "");
    }

    void fusionCannotSkipANestThatLiesOnThePath() {
        const Source chain = sourceOf(R"(
void f(int n, int a[n], int b[n], int c[n]) {
    for (int i = 0; i < n; i++) a[i] = i;
    for (int i = 0; i < n; i++) b[i] = a[n - 1 - i];
    for (int i = 0; i < n; i++) c[i] = a[i] + b[i];
})");
        VERIFY_CONTAINS(lastStep(chain, "fuse S0 S2").reason, "reads b[0] (line 5), which S1 writes later");
    }

    void reschedulingFindsAWavefront() {
        QCOMPARE(lastStep(relaxation, "parallel S0.j").verdict, Verdict::Refused);
        const std::string recipe = "reschedule S0.i\nparallel S0.i";
        COMPARE_TEXT(nestingOf(compile(relaxation, byHand(recipe))), "c0(i(S0))");
        COMPARE_TEXT(faultsOf(sourceOf(*relaxation.text, {{"n", "19"}}),
                              {byHand(recipe), byHand(recipe, Target::Cuda)}),
                     "");
    }

    void recipeReadsTheSameWithAnyLineEnds() {
        for (const std::string end : {"\n", "\r\n", "\r"})
            COMPARE_TEXT(
                recipeOf(compile(product,
                                 byHand(fmt::format("# one{0}reverse S0.i # two{0}{0}reverse S0.j", end)))),
                "reverse S0.i\nreverse S0.j\n");
    }

    void malformedStepIsBadInput_data() {
        QTest::addColumn<QString>("recipe");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* recipe, const char* message) {
            QTest::newRow(recipe) << recipe << message;
        };
        row("twist S0.i", "there is no step 'twist'");
        row("tile S0.i", "write this step as 'tile LOOP=N...'");
        row("tile S0.i=0", "'0' is not a whole number from 1");
        row("tile S0.i=4 S1.i=4", "named twice");
        row("reverse S0.q", "those around S0 are S0.i, S0.j");
        row("reverse S7.i", "there is no statement S7");
        row("stage S0.i Z", "'Z' is not an array");
        row("tile S0.i = 4", "no space around");
    }

    void malformedStepIsBadInput() {
        QFETCH(QString, recipe);
        QFETCH(QString, message);
        Variant variant = byHand("\xEF\xBB\xBF# saved on Windows\r\n" + recipe.toStdString() + "\r\n");
        variant.recipeFile = "my.recipe";
        const Snapshot snapshot = compile(product, variant);
        QCOMPARE(firstProblem(snapshot.diagnostics), Problem::InvalidInput);
        VERIFY_CONTAINS(messagesOf(snapshot.diagnostics), "my.recipe:2: error: ");
        VERIFY_CONTAINS(messagesOf(snapshot.diagnostics), message.toStdString());
    }
};

QTEST_GUILESS_MAIN(LoopStepsTest)
#include "loop_steps_test.moc"
