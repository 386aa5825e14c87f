#include "jobs.h"

#include <QTemporaryDir>

#include <fstream>

using namespace heddle;
using namespace heddle::testing;

namespace {

measure::Job generatedJob(const std::string& region, const std::string& size = "4") {
    measure::Job job = vectorJob(region, "int undefined(void); return undefined();");
    job.generated = {{{.value = size}, {.end = 4}, {.first = -2, .end = 4}}};
    return job;
}

std::string npy(const std::string& fields, const std::vector<double>& values) {
    const std::string header = "{" + fields + "}\n";
    return std::string("\x93NUMPY\1\0", 8) + static_cast<char>(header.size()) + '\0' + header +
           std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(double));
}

} // namespace

class CaptureTest : public QObject {
    Q_OBJECT

    std::string write(const QString& name, const std::string& bytes) {
        std::string path = m_folder.filePath(name).toStdString();
        std::ofstream(path, std::ios::binary) << bytes;
        return path;
    }

    QTemporaryDir m_folder;

private slots:
    void capturesWholeAllocations_data() {
        QTest::addColumn<QString>("declaration");
        QTest::newRow("static") << "static double a[50];";
        QTest::newRow("stack") << "double a[50];";
        QTest::newRow("variable length") << "double a[argc + 49];";
        QTest::newRow("malloc") << "double* a = malloc(400);";
        QTest::newRow("realloc")
            << "void* realloc(void*, unsigned long); double* a = realloc(malloc(8), 400);";
        QTest::newRow("posix_memalign") << "double* a; posix_memalign((void**)&a, 4096, 400);";
    }

    void capturesWholeAllocations() {
        QFETCH(const QString, declaration);
        const std::string main =
            declaration.toStdString() + "for (int i = 0; i < 50; i++) a[i] = i; kernel(10, a + 10, a + 30);";
        const Report report =
            measured(vectorJob(doubling, main),
                     {onCpu(doubling), onCpu(doubling + "x[-10]++;"), onCpu(doubling + "y[19]++;")});
        VERIFY_CONTAINS(report.inputs, "captured from main (n = 10, x: 40 × double, y: 20 × double)");
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[1].verdict, "element -10 of x");
        VERIFY_CONTAINS(report.variants[2].verdict, "element 19 of y");
    }

    void overlappingArgumentsStayOverlapping() {
        const Report report =
            measured(vectorJob(doubling, "static double a[11] = {1}; kernel(10, a, a + 1);"),
                     {onCpu(doubling), onCpu("while (n--) y[n] = 2 * x[n];")});
        QVERIFY(report.variants.at(0).correct);
        QVERIFY(!report.variants[1].correct);
    }

    void aResultThatIsNeverWrittenIsNotTakenForZero() {
        const std::string main = "static double x[9] = {1}; kernel(9, x, malloc(72));";
        QVERIFY(!measured(vectorJob(doubling, main), {onCpu("y[0] = 2 * x[0];")}).variants.at(0).correct);
    }

    void restoresAndComparesGlobals() {
        measure::Job job = jobOf("static double total[2]; static int calls;\n"
                                 "void kernel(void) { calls++; /*[*/ total[1] += calls; /*]*/ }\n"
                                 "int main(void) { total[1] = 5; kernel(); }",
                                 {}, "double*, int", "total, calls");
        job.entry.globals = {{"total", scalar::Type::F64, false, true}, number("calls")};
        const Report report = measured(job, {{.c = "int region(double* t, int c) { t[1] += c; return 0; }"},
                                             {.c = "int region(double* t, int c) { return 0; }"}});
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[1].verdict, "element 1 of total is 5, but the reference gives 6");
    }

    void followsPointersInsideAStructPassedByValue() {
        const measure::Job job =
            jobOf("void* calloc(unsigned long, unsigned long);\n"
                  "struct grid { long width, height; int** rows; };\n"
                  "void kernel(struct grid g) { /*[*/ g.rows[0][0] += g.width; /*]*/ }\n"
                  "int main(void) { int* row = calloc(1, 4); kernel((struct grid){7, 1, &row}); }",
                  {{"g"}}, "int**, long", "g.rows, g.width");
        const Report report = measured(job, {{.c = "int region(int** r, long w) { **r += w; return 0; }"},
                                             {.c = "int region(int** r, long w) { **r += 1; return 0; }"}});
        QVERIFY(report.variants.at(0).correct);
        QVERIFY(!report.variants[1].correct);
    }

    void linksOtherFiles() {
        measure::Job job = vectorJob(doubling, "double* make(void); kernel(3, make(), make());");
        VERIFY_CONTAINS(measure::measure(job, supervision()).diagnostics.at(0).message,
                        "undefined reference to make");
        job.source.otherFiles = {write("other fïle.c",
                                       "#include <stdlib.h>\n"
                                       "double* make(void) { double* a = calloc(N, 8); *a = 1; return a; }")};
        job.source.defines = {"N=3"};
        QVERIFY(measured(job, {onCpu(doubling)}).variants.at(0).correct);
    }

    void keepsEveryByteOfTheText() {
        const measure::Job job =
            jobOf("\xEF\xBB\xBF/* caf\xE9 */\r\nvoid kernel(int n, double* x, double* y) {/*[*/" + doubling +
                      "/*]*/}\r\nint main(void) {" + rampMain + "} // end",
                  {number("n"), pointer("x"), pointer("y")}, "int, double*, double*", "n, x, y");
        QVERIFY(measured(job, {onCpu(doubling)}).variants.at(0).correct);
    }

    void saysWhenMainNeverCallsTheEntry() {
        const Report report =
            measure::measure(vectorJob(doubling, "if (argc > 1) kernel(0, 0, 0);"), supervision());
        QCOMPARE(firstProblem(report.diagnostics), Problem::InvalidInput);
        VERIFY_CONTAINS(report.diagnostics[0].message, "without calling kernel");
    }

    void generatesTheSameInputsEachTime() {
        const measure::Job job = generatedJob(doubling + "y[-2] = 1;");
        const Report report = measured(job, {onCpu(doubling + "y[-2] = 1;"), onCpu(doubling)});
        VERIFY_CONTAINS(report.inputs, "generated (n = 4");
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[1].verdict, "element -2 of y");
        QCOMPARE(measured(job, {onCpu(doubling)}).variants.at(0).verdict, report.variants[1].verdict);
    }

    void generatedSubscriptsStayInRange() {
        measure::Job job = jobOf("void kernel(int* at) { /*[*/ for (int i = 0; i < 500; i++)"
                                 "if (at[i]++ / 3u) __builtin_trap(); /*]*/ }",
                                 {pointer("at", scalar::Type::I32)}, "", "");
        job.generated = {{{.end = 500, .indexLimit = 3}}};
        QVERIFY(measured(job, {}).baseline.value().correct);
    }

    void refusesValuesThatDoNotFit() {
        const Report report = measure::measure(generatedJob(doubling, "3000000000"), supervision());
        QCOMPARE(firstProblem(report.diagnostics), Problem::InvalidInput);
        measure::Job huge = generatedJob(doubling);
        huge.generated->at(1).end = 1L << 50;
        VERIFY_CONTAINS(measure::measure(huge, supervision()).diagnostics.at(0).message, "this machine has");
    }

    void readsNpyFiles() {
        measure::Job job = generatedJob(doubling);
        const std::string doubles = "'descr': '<f8', 'fortran_order': False, ";
        job.source.inputs["x"] = write("x.npy", npy(doubles + "'shape': (2, 2), ", {1, 2, 3, 21}));
        VERIFY_CONTAINS(measured(job, {onCpu("n--;" + doubling)}).variants.at(0).verdict,
                        "the reference gives 42");

        const std::map<std::string, std::string> faults{
            {npy(doubles + "'shape': (3,), ", {1, 2, 3}), "has 3 elements, but x has 4"},
            {npy(doubles + "'shape': (4,), ", {1, 2, 3}), "do not fit its shape"},
            {npy("'descr': '<i8', 'shape': (4,), ", {1, 2, 3, 4}), "needs '<f8'"},
            {"1, 2, 3, 4", "not a .npy file"}};
        for (const auto& [bytes, complaint] : faults) {
            job.source.inputs["x"] = write("x.npy", bytes);
            const Diagnostic error = measure::measure(job, supervision()).diagnostics.at(0);
            QCOMPARE(error.problem, Problem::InvalidInput);
            VERIFY_CONTAINS(error.message, complaint);
        }
    }
};

QTEST_APPLESS_MAIN(CaptureTest)
#include "capture_test.moc"
