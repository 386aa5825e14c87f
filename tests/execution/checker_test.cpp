#include "jobs.h"

using namespace heddle;
using namespace heddle::testing;

namespace {

/// Sums 2^22 floats. Done in order, that is itself off by far more than the tolerance.
measure::Job longSum() {
    measure::Job job =
        jobOf("float kernel(int n, float* x) { float sum = 0;\n"
              "/*[*/ for (int i = 0; i < n; i++) sum += x[i]; /*]*/ return sum; }\n"
              "int main(void) { static float x[1 << 22];"
              "for (int i = 0; i < 1 << 22; i++) x[i] = 0.7f; kernel(1 << 22, x); }",
              {number("n"), pointer("x", scalar::Type::F32)}, "int, float*, float*", "n, x, &sum");
    job.entry.result = scalar::Type::F32;
    return job;
}

std::string sumInDoubles(const std::string& terms) {
    return "int region(int n, float* x, float* sum) { double s = 0; for (int i = 0; i < " + terms +
           "; i++) s += x[i]; *sum = s; return 0; }";
}

/// The logistic map, which doubles any rounding error at every step, whatever the data.
std::string chaos(const std::string& type, const std::string& steps = "200") {
    return "for (int i = 0; i < n; i++) { " + type + " v = x[i] / 101; for (int t = 0; t < " + steps +
           "; t++) v = 3.99 * (v - v * v); y[i] = v; }";
}

} // namespace

class CheckerTest : public QObject {
    Q_OBJECT

private slots:
    void catchesEachKindOfMistake() {
        const Report report =
            measured(vectorJob(doubling, rampMain),
                     {onCpu(doubling), onCpu("n--;" + doubling, "short"), onCpu(doubling + "x[3] = 0;"),
                      onCpu(doubling + "y[7] *= 1 + 1e-8;"), onCpu(doubling + "y[5] = __builtin_nan(\"\");"),
                      onCpu(doubling + "y[7] *= 1 + 1e-13;")});
        QVERIFY(report.baseline.value().correct);
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[0].verdict, "bit-identical");
        for (int wrong = 1; wrong <= 4; ++wrong) QVERIFY(!report.variants[wrong].correct);
        VERIFY_CONTAINS(report.variants[2].verdict, "element 3 of x is 0, but the reference gives 3.5");
        QVERIFY(report.variants[5].correct);
        QCOMPARE(report.diagnostics.size(), 4U);
        QCOMPARE(report.diagnostics[0].problem, Problem::RunFailed);
        VERIFY_CONTAINS(toText(report.diagnostics[0]),
                        "prögram one.c:3: error: short: wrong result: element 99 of y");
    }

    void timesOnlyWhatIsCorrect() {
        measure::Job job = vectorJob(doubling, rampMain);
        job.timed = true;
        const Report report = measured(job, {onCpu(doubling), onCpu("")});
        QVERIFY(report.baseline.value().seconds);
        const Interval time = report.variants.at(0).seconds.value();
        QVERIFY(0 < time.low && time.low <= time.median && time.median <= time.high);
        QVERIFY(!report.variants[1].seconds);
    }

    void exactAllowsNoDifference() {
        std::vector candidates{onCpu(doubling), onCpu(doubling + "y[7] *= 1 + 1e-15;")};
        for (measure::Candidate& candidate : candidates) candidate.exact = true;
        const Report report = measured(vectorJob(doubling, rampMain), candidates);
        QVERIFY(report.variants.at(0).correct);
        QVERIFY(!report.variants[1].correct);
    }

    void integersMatchExactly() {
        measure::Job job = jobOf("long kernel(long n) { /*[*/ n *= 3; /*]*/ return n; }\n"
                                 "int main(void) { kernel(1L << 60); }",
                                 {number("n", scalar::Type::I64)}, "long*", "&n");
        job.entry.result = scalar::Type::I64;
        const Report report = measured(job, {{.c = "int region(long* n) { *n = *n * 3 + 1; return 0; }"}});
        VERIFY_CONTAINS(report.variants.at(0).verdict, "the return value is 3458764513820540929");
        QVERIFY(!report.variants[0].correct);
    }

    void aWiderTypeVouchesForAReorderedSum() {
        measure::Job job = longSum();
        QVERIFY(!measured(job, {{.c = sumInDoubles("n")}}).variants.at(0).correct);
        job.wide = sumInDoubles("n");
        const Report report = measured(job, {{.c = sumInDoubles("n")}, {.c = sumInDoubles("n / 2")}});
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[0].verdict, "as accurate as the reference");
        QVERIFY(!report.variants[1].correct);
    }

    void doingNothingDoesNotPassOnAFixedPoint() {
        const std::string smoothing = "for (int i = 1; i < n - 1; i++) x[i] = (x[i - 1] + x[i + 1]) / 2;";
        const Report report = measured(vectorJob(smoothing, rampMain), {onCpu(smoothing), onCpu("")});
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(notesOf(report.variants[0]), "random data");
        QVERIFY(!report.variants[1].correct);
    }

    void illConditionedInputIsCheckedOnOtherData() {
        // The given x[i] are so close together that their differences are all rounding error.
        const std::string main = "static double x[100], y[100]; x[0] = 1; x[99] = 2;"
                                 "for (int i = 1; i < 99; i++) x[i] = 1.5 + i * 0x1p-52; kernel(100, x, y);";
        const auto region = [](const std::string& difference) {
            return "for (int i = 2; i < n - 1; i++) { double a = x[i], b = x[i - 1]; y[i] = (" + difference +
                   ") / (a - b); }";
        };
        measure::Job job = vectorJob(region("a / 7 - b / 7"), main);
        job.wide = vectorCode(region("(long double)a / 7 - (long double)b / 7"));
        const Report report =
            measured(job, {onCpu(region("(a + 30) / 7 - (b + 30) / 7")), onCpu(region("a - b"))});
        VERIFY_CONTAINS(notesOf(report.variants.at(0)), "ill-conditioned");
        VERIFY_CONTAINS(report.variants[0].verdict, "on random data");
        QVERIFY(report.variants[0].correct);
        QVERIFY(!report.variants[1].correct);
    }

    void chaosIsCheckedByCompilingStrictly() {
        if (!__builtin_cpu_supports("fma")) QSKIP("without fused multiply-add, nothing rounds differently");
        measure::Job job = vectorJob(chaos("double"), rampMain);
        job.wide = vectorCode(chaos("long double"));
        const Report report = measured(job, {onCpu(chaos("double")), onCpu(chaos("double", "199"))});
        QVERIFY(report.baseline.value().correct);
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[0].verdict, "compiled strictly");
        VERIFY_CONTAINS(notesOf(report.variants[0]), "random data cannot tell");
        QVERIFY(!report.variants[1].correct);
    }

    void printedResultsCount() {
        const measure::Job job = jobOf("int printf(const char*, ...);\n"
                                       "void kernel(int n) { /*[*/ n *= n; /*]*/ printf(\"%d\\n\", n); }\n"
                                       "int main(void) { kernel(5); }",
                                       {number("n")}, "int*", "&n");
        const Report report = measured(job, {{.c = "int region(int* n) { *n *= *n; return 0; }"},
                                             {.c = "int region(int* n) { *n += *n; return 0; }"}});
        QVERIFY(report.variants.at(0).correct);
        QVERIFY(!report.variants[1].correct);
    }

    void randomNumbersRepeatButTheClockCannot() {
        const auto verdictOn = [](const std::string& value) {
            const std::string region = "int rand(void); long clock(void); y[0] = y[1] = " + value + ";";
            return measured(vectorJob(region, rampMain), {onCpu(region)}).variants.at(0).verdict;
        };
        VERIFY_CONTAINS(verdictOn("rand()"), "bit-identical");
        VERIFY_CONTAINS(verdictOn("clock()"), "differs from run to run");
    }

    void saysWhenTheOriginalCodeRan() {
        const Report report = measured(vectorJob(doubling, rampMain), {onCpu("return 1;")});
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(notesOf(report.variants[0]), "x and y overlap");
    }

    void theEmulatorGivesCountersAndNoTime() {
        hideGpus();
        measure::Job job = vectorJob(doubling, rampMain);
        job.timed = true;
        const Measurement result = measured(job, {onCuda()}).variants.at(0);
        QVERIFY(result.correct);
        QCOMPARE(result.device, Device::Emulator);
        QVERIFY(!result.seconds);
        QCOMPARE(result.counters.value().launches, 1U);
        QCOMPARE(result.counters->globalSectors, 50U);
    }
};

QTEST_APPLESS_MAIN(CheckerTest)
#include "checker_test.moc"
