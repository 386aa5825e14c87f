#include "compiler/programs.h"

using namespace heddle;
using namespace heddle::testing;

namespace {

const Decision& decisionOn(const Snapshot& snapshot, const std::string& step) {
    static const Decision none{.reason = "not considered"};
    const auto found = std::ranges::find(snapshot.decisions, step, &Decision::step);
    return found == snapshot.decisions.end() ? none : *found;
}

std::string statesOf(const Graph& graph) {
    static constexpr std::array names{"fused", "fusable", "declined", "refused"};
    std::string text;
    for (const GraphEdge& edge : graph.edges)
        text += fmt::format("{}>{} {}; ", edge.from, edge.to, names.at(static_cast<std::size_t>(edge.state)));
    return text;
}

} // namespace

class OptimiserTest : public QObject {
    Q_OBJECT
private slots:
    void everyFusionHasAVerdictAndAReason() {
        const Snapshot snapshot = compile(sample("pipeline.c"), automatic());
        COMPARE_TEXT(nestingOf(snapshot), "i(j(S0 S1 S2)) i(j(S3))");
        VERIFY_CONTAINS(decisionOn(snapshot, "fuse S0 S1 depth=2").reason, "1.92 MB of level");
        QCOMPARE(decisionOn(snapshot, "fuse S2 S3").verdict, Verdict::Refused);
        VERIFY_CONTAINS(decisionOn(snapshot, "fuse S2 S3").reason, "reads mix[1][0]");
    }

    void fusionThatCostsParallelismIsDeclined() {
        const Snapshot snapshot = compile(sourceOf(R"(
void f(int n, float a[n], float b[n], float c[n]) {
    for (int i = 0; i < n; i++) b[i] = a[i] * 2;
    for (int i = 1; i < n; i++) c[i] = b[i] + b[i - 1];
})"),
                                          automatic());
        QCOMPARE(decisionOn(snapshot, "fuse S0 S1").verdict, Verdict::Declined);
        VERIFY_CONTAINS(decisionOn(snapshot, "fuse S0 S1").reason,
                        "the fused loop would not be, because of b");
    }

    void distributionThatWouldExpandATemporaryIsDeclined() {
        const Snapshot snapshot = compile(sourceOf(R"(
void f(int n, float A[n][n], float B[n][n], float C[n][n]) {
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++) {
                float term = A[i][k] * B[k][j];
                C[i][j] += term;
            }
})",
                                                   {{"n", "1000"}}),
                                          automatic(Target::Cuda));
        VERIFY_CONTAINS(decisionOn(snapshot, "distribute S0.k S1").reason, "expand term to 4 GB");
        VERIFY_CONTAINS(snapshot.cuda.text, "float term;");
    }

    void graphFollowsTheSteps() {
        Engine engine;
        const auto at = [&](int position) {
            return statesOf(engine.compile({sample("pipeline.c"), automatic(), position}).graph);
        };
        COMPARE_TEXT(at(0), "S0>S1 fusable; S0>S2 refused; S1>S2 fusable; S2>S3 refused; ");
        COMPARE_TEXT(at(1), "S0>S1 fused; S0>S2 fusable; S1>S2 fusable; S2>S3 refused; ");
        COMPARE_TEXT(at(99), "S0>S1 fused; S0>S2 fused; S1>S2 fused; S2>S3 refused; ");
    }

    void productGetsTilesPackingAndRegisters() {
        const std::string recipe = recipeOf(compile(sample("matmul.c"), automatic()));
        for (const char* step :
             {"tile S1.i=", "unroll-jam S1.i=", "vectorize S1.j", "stage S1.j_tile B", "stage S1.i C"})
            VERIFY_CONTAINS(recipe, step);
    }

    void smallWorkGetsNoThreads() {
        const Snapshot snapshot = compile(sample("transpose.c", {{"n", "20"}, {"m", "20"}}), automatic());
        QVERIFY(recipeOf(snapshot).find("parallel") == std::string::npos);
    }

    /// The optimiser has no private powers.
    void itsRecipeAloneGivesTheSameCode_data() {
        QTest::addColumn<QString>("name");
        for (const char* name : {"matmul.c", "pipeline.c", "standardise.c", "heat.c"})
            QTest::newRow(name) << name;
    }

    void itsRecipeAloneGivesTheSameCode() {
        QFETCH(QString, name);
        for (const Target target : {Target::Cpu, Target::Cuda}) {
            const Snapshot planned = compile(sample(name.toStdString()), automatic(target));
            const Snapshot replayed = compile(sample(name.toStdString()), byHand(recipeOf(planned), target));
            QVERIFY(!planned.steps.empty());
            COMPARE_TEXT(replayed.c.text + replayed.cuda.text, planned.c.text + planned.cuda.text);
        }
    }

    void refusedStepIsKeptAndLaterOnesStillApply() {
        const Snapshot snapshot = compile(sample("wavefront.c"), byHand("parallel S0.i\nvectorize S0.j"));
        QCOMPARE(snapshot.steps.at(0).verdict, Verdict::Refused);
        QCOMPARE(snapshot.steps.at(1).verdict, Verdict::Applied);
        QCOMPARE(firstProblem(snapshot.diagnostics), Problem::StepRefused);
    }

    void offersSayWhichStepsAreLegal() {
        const std::vector<Offer> offers = Engine().offers({sample("wavefront.c"), byHand("")}, "S0.j");
        const auto legal = [&](const char* step) {
            const auto found = std::ranges::find(offers, step, &Offer::step);
            return found == offers.end() ? "absent" : found->legal ? "legal" : "illegal";
        };
        QCOMPARE(legal("vectorize S0.j"), "legal");
        QCOMPARE(legal("interchange S0.i S0.j"), "illegal");
        QCOMPARE(legal("map S0.j=256"), "absent");
    }

    void everyGeneratedLineKnowsItsOrigin() {
        const Listing code = compile(sample("wavefront.c"), byHand("")).c;
        const QStringList lines = QString::fromStdString(code.text).chopped(1).split('\n');
        QCOMPARE(lines.size(), std::ssize(code.origins));
        const auto originOf = [&](const char* part) {
            return code.origins.at(lines.indexOf(lines.filter(part).at(0)));
        };
        COMPARE_TEXT(originOf("for (long j"), "S0.j");
        COMPARE_TEXT(originOf("0.5f"), "S0");
    }
};

QTEST_GUILESS_MAIN(OptimiserTest)
#include "optimiser_test.moc"
