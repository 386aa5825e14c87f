#include "compiler/programs.h"

using namespace heddle;
using namespace heddle::testing;

namespace {

const Source rowBuffer = sourceOf(R"(
unsigned f(int n, unsigned A[n][n], unsigned row[n]) {
    unsigned t = 7;
#pragma scop
    for (int i = 0; i < n; i++) {
        t = A[i][0] * 3;
        for (int j = 0; j < n; j++)
            row[j] = A[i][j] + t;
        for (int j = 0; j < n; j++)
            A[i][j] = row[n - 1 - j];
    }
#pragma endscop
    return t;
})");

const Source product = sourceOf(R"(
void f(int n, unsigned A[n][n], unsigned C[n][n]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j <= i; j++)
            for (int k = 0; k < n; k++)
                C[i][j] += A[i][k] * A[j][k];
})");

} // namespace

class DataStepsTest : public QObject {
    Q_OBJECT
private slots:
    void privatisingFreesTheLoopAndKeepsTheLastValues() {
        QCOMPARE(lastStep(rowBuffer, "parallel S0.i").verdict, Verdict::Refused);
        const std::string recipe = "privatise S0.i t\nprivatise S0.i row\nparallel S0.i";
        COMPARE_TEXT(nestingOf(compile(rowBuffer, byHand(recipe))), "i(S0 S0_out j(S1 S1_out) j(S2))");
        COMPARE_TEXT(faultsAroundTile(rowBuffer, {byHand(recipe), byHand(recipe, Target::Cuda)}, {"n"}, 8),
                     "");
    }

    void privateScalarIsAVariableUntilDistributionExpandsIt() {
        VERIFY_CONTAINS(compile(rowBuffer, byHand("privatise S0.i t")).c.text, "unsigned t_own;");
        const std::string recipe = "privatise S0.i t\ndistribute S0.i S0";
        VERIFY_CONTAINS(compile(rowBuffer, byHand(recipe)).c.text, "t_own[i] =");
        COMPARE_TEXT(faultsAroundTile(rowBuffer, {byHand(recipe), byHand(recipe, Target::Cuda)}, {"n"}, 8),
                     "");
    }

    void lastValueOfAStridedLoopCostsNoIterations() {
        const Source source = sourceOf(R"(
unsigned f(int n, unsigned a[n], unsigned v[4]) {
    unsigned t = 0;
    for (int i = 0; i < 4; i++)
        for (int j = i; j >= 0; j--)
            for (int k = j; k < n; k += 2) {
                v[j] += a[k];
                t = a[k] + i;
            }
    return t;
})");
        const std::string recipe = "privatise S0.i t";
        COMPARE_TEXT(faultsAroundTile(source, {byHand(recipe), byHand(recipe, Target::Cuda)}, {"n"}, 8), "");
    }

    void privatisingIsTheRemedyForASharedScalar() {
        const Source source = sourceOf(R"(
void f(int n, float a[n]) {
    float t;
    for (int i = 0; i < n; i++) { t = a[i]; a[i] = t * t; }
})");
        QCOMPARE(lastStep(source, "parallel S0.i").remedy,
                 (std::vector<std::string>{"privatise S0.i t", "parallel S0.i"}));
    }

    void privatisingIsRefused_data() {
        QTest::addColumn<QString>("body");
        QTest::addColumn<QString>("reason");
        QTest::newRow("carried") << "t += a[i];" << "outside that iteration";
        QTest::newRow("read first") << "{ if (i > 0) t = a[i]; a[i] = t; }" << "from before the region";
        QTest::newRow("last write unknown") << "if (a[i] > 0) t = a[i];" << "depends on data";
    }

    void privatisingIsRefused() {
        QFETCH(QString, body);
        QFETCH(QString, reason);
        const Source source = sourceOf("int f(int n, int a[n], int t) { for (int i = 0; i < n; i++) " +
                                       body.toStdString() + " return t; }");
        const Decision decision = lastStep(source, "privatise S0.i t");
        QCOMPARE(decision.verdict, Verdict::Refused);
        VERIFY_CONTAINS(decision.reason, reason.toStdString());
    }

    void contractionKeepsOnlyWhatIsInUse() {
        const Source source = sample("pipeline.c");
        VERIFY_CONTAINS(compile(source, byHand("contract level\nfuse S0 S1 depth=2")).c.text,
                        "float level_own;");
        VERIFY_CONTAINS(lastStep(source, "contract edges").reason, "may be read after the region");
        for (const char* recipe : {"contract level", "fuse S0 S1\ncontract level"})
            COMPARE_TEXT(
                faultsAroundTile(source, {byHand(recipe), byHand(recipe, Target::Cuda)}, {"n", "m"}, 4), "");
    }

    void stagingPacksOnlyTheReferenceThatMovesWithTheLoop() {
        const std::string recipe =
            "tile S0.i=8 S0.k=8 S0.j=4\ninterchange S0.j S0.k\nunroll-jam S0.i=2\nvectorize S0.j\n"
            "stage S0.j_tile A\nstage S0.i C";
        const std::string code = compile(product, byHand(recipe)).c.text;
        // Transposed, so that the vector loop runs along the copy.
        VERIFY_CONTAINS(code, "C_copy[i_jam * 4 + j] += A[");
        VERIFY_CONTAINS(code, "] * A_copy[k * 4 + j];");
        COMPARE_TEXT(faultsAroundTile(product, {byHand(recipe), byHand(recipe, Target::Cuda)}, {"n"}, 8), "");
    }

    void edgeOfARegisterTileIsPaddedInsteadOfGuarded() {
        const std::string tiled =
            "tile S0.i=4 S0.k=4 S0.j=4\nreorder S0.k S0.i S0.j\nunroll S0.i S0.k\nvectorize S0.j\n";
        const std::string recipe = tiled + "stage S0.j_tile C";
        // With the sum unrolled too, a surplus term would be added to a real element.
        QVERIFY(compile(product, byHand(recipe)).c.text.find("A[min_of(") == std::string::npos);
        const std::string padded =
            "tile S0.i=4 S0.j=4\nreorder S0.k S0.i S0.j\nunroll S0.i\nvectorize S0.j\nstage S0.j_tile C";
        VERIFY_CONTAINS(compile(product, byHand(padded)).c.text, "+= A[min_of(n - 1, ");
        COMPARE_TEXT(faultsAroundTile(product,
                                      {byHand(recipe), byHand(padded), byHand(recipe, Target::Cuda),
                                       byHand(padded, Target::Cuda)},
                                      {"n"}, 4),
                     "");
    }

    void stagingWritesBackOnlyWhatWasWritten() {
        const Source source = sourceOf(R"(
void f(int n, unsigned a[2 * n + 2]) {
    for (int i = 0; i < n; i++)
        a[2 * i + 2] = a[2 * i] + a[2 * i + 1];
})");
        const std::string recipe = "tile S0.i=4\nstage S0.i_tile a";
        COMPARE_TEXT(faultsAroundTile(source, {byHand(recipe), byHand(recipe, Target::Cuda)}, {"n"}, 4), "");
    }

    void stagingIsRefused() {
        VERIFY_CONTAINS(lastStep(product, "stage S0.i C").reason, "has no fixed size");
        VERIFY_CONTAINS(lastStep(product, "tile S0.i=1024 S0.j=1024\nstage S0.j_tile C").reason,
                        "there is room for");
        VERIFY_CONTAINS(lastStep(product, "tile S0.j=4\nstage S0.j_tile C\nstage S0.j C").reason,
                        "staged already");
    }
};

QTEST_GUILESS_MAIN(DataStepsTest)
#include "data_steps_test.moc"
