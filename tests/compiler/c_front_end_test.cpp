#include "compiler/programs.h"

using namespace heddle;
using namespace heddle::testing;

class CFrontEndTest : public QObject {
    Q_OBJECT
private slots:
    void isModelledAndRight_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("nesting");
        const auto row = [](const char* name, const char* code, const char* nesting) {
            QTest::newRow(name) << code << nesting;
        };
        row("whole body with a result",
            "double f(int n, double* a) { double s = 0; for (int i = 0; i < n; i++) s += a[i]; return s; }",
            "i(S0)");
        row("unsigned sizes",
            "void f(unsigned long n, float* a) { for (unsigned long i = 0; i + 1 < n; i++) a[i] = a[i + 1]; "
            "}",
            "i(S0)");
        row("labels, shadowing and index variables",
            "void f(int n, unsigned a[2 * n]) { for (int i = 0; i < n; i++) { int at = 2 * i;"
            " for (int i = 0; i < 2; i++) Scale: a[at + i] *= 3; } }",
            "i(i_2(Scale))");
        row("bounds with min and !=",
            "void f(int n, unsigned a[n][n]) { for (int i = 0; i != n; i++)"
            " for (int j = 0; j < (i < 5 ? i : 5) && j < n; j = j + 2) a[i][j]++; }",
            "i(j(S0))");
        row("a loop that depends on data is one statement",
            "void f(int n, float a[n][n], int first[n]) { int k; for (int i = 0; i < n; i++) {"
            " for (k = 0; k < n; k++) if (a[i][k] > 0.9f) break; first[i] = k; } }",
            "i(S0 S1)");
        row("while, and a loop that doubles",
            "void f(int n, unsigned a[n]) { for (int i = 0; i < n; i++) { unsigned x = a[i] % 64;"
            " while (x > 3) x /= 2; for (int s = 1; s < 9; s *= 2) x += s; a[i] = x; } }",
            "i(S0 S1 S2 S3 S4)");
        row("a test of a float keeps the loops inside",
            "void f(int n, float k, float a[n]) { if (k > 0.5f) for (int i = 0; i < n; i++) a[i] *= k;"
            " else for (int i = 0; i < n; i++) a[i] += k; }",
            "i(S0) i(S1)");
        row("helpers, maths, enums and chained assignment",
            "#include <math.h>\nenum { K = 3 };\nstatic float sq(float x) { return x * x; }\n"
            "void f(int n, float a[n], float b[n]) { for (int i = 0; i < n; i++) a[i] = b[i] = "
            "sqrtf(sq(a[i]) + K); }",
            "i(S0 S1)");
        row("wide constants and bool",
            "void f(int n, long a[n], _Bool b[n]) { for (long i = 0; i < n; i++) { a[i] = i * 3000000 * "
            "3000000"
            " + (1L << i % 40); b[i] = a[i] & 256; } }",
            "i(S0 S1)");
        row("an extent that is a product",
            "void f(int n, float a[n][n * n]) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) "
            "a[i][j] += 1; }",
            "i(j(S0))");
        row("a global size and a pragma on the loop",
            "int m = 5;\nvoid f(int n, int a[n][5]) {\n#pragma unroll 2\nfor (int i = 0; i < n; i++)"
            " for (int j = 0; j < m; j++) a[i][j] = j; }",
            "i(j(S0))");
        row("flat subscripts, with neighbours in other rows",
            "void f(int n, const float* a, float* b) { for (int i = 1; i < n; i++) for (int j = 1; j < n; "
            "j++) {"
            " int at = i * (n + 1) + j; b[i * n + n - 1 - j] = a[at - (n + 1)] + *(a + at - 1); } }",
            "i(j(S0))");
        row("row pointers and three interleaved channels",
            "void f(unsigned long n, float* image) { for (unsigned long y = 0; y < n; y++) { float* row = "
            "&image[y * n * 3];"
            " for (unsigned long x = 0; x < n; x++) for (int c = 0; c < 3; c++) row[x * 3 + c] *= c; } }",
            "y(x(c(S0)))");
        row("a bound that is a product",
            "void f(int n, float* a) { for (int i = 0; i < n * n; i++) a[i] += 1;"
            " for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) a[i * n + j] *= j; }",
            "i(S0)");
        row("a local array with a subscript from data",
            "void f(int n, unsigned a[n], unsigned b[n]) { for (int i = 0; i < n; i++) { unsigned t[2];"
            " t[0] = a[i]; t[1] = b[i] * 3; a[i] = t[b[i] & 1]; } }",
            "i(S0 S1 S2)");
        row("a declared length that is only a least one",
            "void f(int n, int x[static 1], int y[static 1]) { for (int i = 0; i < n; i++) if (x[i] > 50) "
            "y[i] = x[i]; }",
            "i(S0)");
        row("64-bit arithmetic that wraps",
            "void f(int n, int y[n]) { for (int i = 0; i < n; i++)"
            " if ((i + 1700000000ul) * 60000000 * 60000000 % 7 == 0) y[i] = 0; }",
            "i(S0)");
        row("a range test by wrapping",
            "void f(int n, unsigned* a, unsigned* y) { for (int i = 0; i < n; i++) for (int k = -2; k < 3; "
            "k++)"
            " if ((unsigned)(i + k) < (unsigned)n) y[i] += a[i + k]; }",
            "i(k(S0))");
        row("names outside ASCII",
            "void f(int n, float gr\xC3\xB6\xC3\x9F"
            "e[n], float exp) { for (int i = 0; i < n; i++)"
            " gr\xC3\xB6\xC3\x9F"
            "e[i] += exp; }",
            "i(S0)");
    }

    void isModelledAndRight() {
        QFETCH(QString, code);
        QFETCH(QString, nesting);
        const Source source = sourceOf(code.toStdString(), {{"n", "37"}});
        COMPARE_TEXT(nestingOf(compile(source, byHand(""))), nesting.toStdString());
        COMPARE_TEXT(faultsOf(source, {automatic(), automatic(Target::Cuda)}), "");
    }

    void isRejectedAtItsLine_data() {
        QTest::addColumn<QString>("line");
        QTest::addColumn<Problem>("problem");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* line, Problem problem, const char* message) {
            QTest::newRow(line) << line << problem << message;
        };
        row("a[i] = ;", Problem::InvalidInput, "expected expression");
        row("#include \"missing.h\"", Problem::InvalidInput, "'missing.h' file not found");
        row("a[i] = g(i);", Problem::Unsupported, "the call of 'g'");
        row("if (a[i]) return;", Problem::Unsupported, "'return'");
        row("a[i] = a[n--];", Problem::Unsupported, "assignment inside an expression");
        row("a[i] = rows[i][0];", Problem::Unsupported, "pointer that is read from memory");
        row("p[a[i]] = 0;", Problem::Unsupported, "the size of 'p' has to be declared");
        row("int* q = p; q++; *q = 0;", Problem::Unsupported, "the pointer 'q' changes");
        row("a[i] = ((char*)p)[i];", Problem::Unsupported, "only an array plus an offset");
        row("int t[3][3]; int* q = &t[0][0]; a[i] = q[a[i]];", Problem::Unsupported, "a flat view");
        row("a[i] = *device;", Problem::Unsupported, "volatile int");
    }

    void isRejectedAtItsLine() {
        QFETCH(QString, line);
        QFETCH(Problem, problem);
        QFETCH(QString, message);
        const Snapshot snapshot = compile(sourceOf("int g(int); void f(int n, int a[n], int* p, int** rows, "
                                                   "volatile int* device) {\n#pragma scop\n"
                                                   "for (int i = 0; i < 9; i++) {\n" +
                                                   line.toStdString() + "\n}\n#pragma endscop\n}"),
                                          automatic());
        QCOMPARE(firstProblem(snapshot.diagnostics), problem);
        VERIFY_CONTAINS(messagesOf(snapshot.diagnostics), "kernel.c:4:");
        VERIFY_CONTAINS(messagesOf(snapshot.diagnostics), message.toStdString());
    }

    void unbalancedPragmaIsBadInput() {
        const Snapshot snapshot = compile(
            sourceOf("void f(int* a) {\n#pragma scop\nfor (int i = 0; i < 9; i++) a[i] = 0; }"), automatic());
        VERIFY_CONTAINS(messagesOf(snapshot.diagnostics),
                        "kernel.c:2:1: error: this '#pragma scop' has no '#pragma endscop'");
    }

    void withoutPragmasWhatCannotBeModelledRunsAsWritten() {
        const Source source = sourceOf(R"(#include <stdlib.h>
void f(int n, float a[n]) {
    float* t = malloc(n * sizeof *t);
    for (int i = 0; i < n; i++) t[i] = a[i] * 2;
    for (int i = 0; i < n; i++) t[i] += atoi("3");
    float half = t[0] / 2;
    for (int i = 0; i < n; i++) a[i] = t[n - 1 - i] + half;
    free(t);
})",
                                       {{"n", "100"}});
        const Snapshot snapshot = compile(source, automatic());
        QCOMPARE(snapshot.schedules.size(), 2U);
        VERIFY_CONTAINS(messagesOf(snapshot.diagnostics),
                        "warning: the code from line 5 runs as written: the call of 'atoi'");
        COMPARE_TEXT(faultsOf(source, {automatic(), automatic(Target::Cuda)}), "");
    }

    void regionInsideAHostLoopKeepsItsScalars() {
        const Source source = sourceOf(R"(
void f(int n, unsigned a[n]) {
    unsigned carry = 1;
    for (int round = 0; round < 3; round++) {
        a[0] += carry;
#pragma scop
        for (int i = 0; i < n; i++) { carry = a[i] + round; a[i] = carry * 3; }
#pragma endscop
    }
})",
                                       {{"n", "50"}});
        COMPARE_TEXT(faultsOf(source, {automatic(), automatic(Target::Cuda)}), "");
    }

    void failedAssumptionRunsTheOriginalCode_data() {
        QTest::addColumn<QString>("code");
        QTest::addColumn<QString>("assumption");
        QTest::newRow("row overrun")
            << "void f(int n, int a[][4]) { for (int j = 0; j < n; j++) a[1][j] = a[0][j] + 1; }\n"
               "int main(void) { static int a[9][4]; f(12, a); }"
            << "may leave its row";
        QTest::newRow("stride shorter than the row")
            << "void f(int n, int lda, int* a) { for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)"
               " a[i * lda + j] = a[i * lda + j] * 2 + i; }\nint main(void) { static int a[99]; f(6, 2, a); }"
            << "may leave its row";
        QTest::newRow("array over a global") << "int k = 2;\nvoid f(int n, int* a) { for (int i = 0; i < n; "
                                                "i++) for (int j = 0; j < 3; j++) a[i] += k; }\n"
                                                "int main(void) { f(1, &k); }"
                                             << "overlaps";
    }

    void failedAssumptionRunsTheOriginalCode() {
        QFETCH(QString, code);
        QFETCH(QString, assumption);
        const Report report = run(sourceOf(code.toStdString()), {automatic()});
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(fmt::to_string(fmt::join(report.variants[0].notes, "\n")), assumption.toStdString());
    }

    void absentArrayIsNotCopiedToTheDevice() {
        const Report report =
            run(sourceOf("void f(int n, float k, float* a, float* c) { for (int i = 0; i < n; i++)"
                         " a[i] = k != 0 ? k * c[i] : 1; }\n"
                         "int main(void) { static float a[9]; f(9, 0, a, 0); }"),
                {automatic(Target::Cuda)});
        QVERIFY(report.variants.at(0).correct);
        VERIFY_CONTAINS(report.variants[0].notes.at(0), "is NULL");
    }

    void entryIsChosenByDepthOrByName() {
        Source source = sourceOf("void flat(int* a) { for (int i = 0; i < 9; i++) a[i] = 0; }\n"
                                 "void deep(int a[9][9]) { for (int i = 0; i < 9; i++) for (int j = 0; j < "
                                 "9; j++) a[i][j] = 0; }");
        COMPARE_TEXT(compile(source, automatic()).entry, "deep");
        source.entry = "flat";
        COMPARE_TEXT(compile(source, automatic()).entry, "flat");
        source.entry = "absent";
        VERIFY_CONTAINS(messagesOf(compile(source, automatic()).diagnostics), "choose from: deep, flat");
    }

    void badSettingIsRejected() {
        VERIFY_CONTAINS(messagesOf(compile(sample("matmul.c", {{"q", "4"}}), automatic()).diagnostics),
                        "no scalar parameter 'q'");
        VERIFY_CONTAINS(
            messagesOf(compile(sample("matmul.c", {{"n", "3000000000"}}), automatic()).diagnostics),
            "not a value for 'int n'");
    }
};

QTEST_GUILESS_MAIN(CFrontEndTest)
#include "c_front_end_test.moc"
