#include "jobs.h"

#include <sys/wait.h>

using namespace heddle;
using namespace heddle::testing;

namespace {

const std::string crash = "*(volatile int*)0 = 0;";
const std::string hang = "for (volatile int i = 0;; i = 0) {}";

int executed(const std::string& main, const measure::Candidate& candidate,
             const std::vector<std::string>& arguments = {}, std::vector<Diagnostic>* warnings = nullptr) {
    measure::Job job = vectorJob(doubling, main);
    job.candidates = {candidate};
    return measure::execute(job, arguments, supervision(),
                            [&](const Diagnostic& it) { warnings->push_back(it); });
}

} // namespace

class SupervisorTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { hideGpus(); }

    void cleanup() { QCOMPARE(waitpid(-1, nullptr, WNOHANG), -1); } // No worker is left behind.

    void aFailingVariantCostsOnlyItself() {
        const Report report =
            measured(vectorJob(doubling, rampMain),
                     {onCpu(doubling, "first"), onCpu(crash, "crashes"), onCpu("syntax error"),
                      onCuda("", "i <= n"), onCpu(doubling, "last")});
        QCOMPARE(report.variants.size(), 5U);
        QVERIFY(report.variants[0].correct && report.variants[4].correct);
        QCOMPARE(report.variants[4].label, "last");
        for (int failed = 1; failed <= 3; ++failed) QVERIFY(!report.variants[failed].correct);
        VERIFY_CONTAINS(report.variants[1].verdict, "crashed: Segmentation fault");
        VERIFY_CONTAINS(report.variants[2].verdict, "does not compile");
        VERIFY_CONTAINS(report.variants[3].verdict, "out-of-bounds");
        for (const Diagnostic& error : report.diagnostics) {
            QCOMPARE(error.problem, Problem::RunFailed);
            VERIFY_CONTAINS(toText(error), "prögram one.c:3:");
        }
    }

    void aCrashInTheUsersCodeNamesTheEntryAndKeepsItsLastWords() {
        const Report report =
            measure::measure(vectorJob(crash, "puts(\"about to start\");" + rampMain), supervision());
        QVERIFY(report.variants.empty());
        QCOMPARE(firstProblem(report.diagnostics), Problem::RunFailed);
        VERIFY_CONTAINS(toText(report.diagnostics[0]), "prögram one.c:2: error: kernel, as written, crashed");
        VERIFY_CONTAINS(report.diagnostics[0].message, "about to start");
    }

    void aHangIsStopped() {
        const Report report = measure::measure(vectorJob(hang, rampMain), supervision(2));
        QCOMPARE(firstProblem(report.diagnostics), Problem::RunFailed);
        VERIFY_CONTAINS(report.diagnostics[0].message, "did not finish in 2 s");
    }

    void anEarlyExitIsReported() {
        const Report report = measure::measure(vectorJob(doubling, "exit(7);"), supervision());
        VERIFY_CONTAINS(report.diagnostics.at(0).message,
                        "main, before it called kernel, exited with status 7");
    }

    void theProgramsStreamsCannotDisturbTheProtocol() {
        const std::string noise = "getchar(); for (int i = 0; i < 200000; i++) write(1, \"?\\n\", 2);";
        QVERIFY(measured(vectorJob(doubling, noise + rampMain), {onCpu(doubling)}).variants.at(0).correct);
    }

    void aMissingWorkerIsAnError() {
        VERIFY_CONTAINS(
            errorFrom([] { measure::measure(vectorJob(doubling, rampMain), {"/nowhere/heddle"}); }),
            "cannot start the worker");
    }

    void executesMainWithTheCandidateInPlace() {
        QCOMPARE(executed(rampMain + "return y[1];", onCpu("y[1] = 42;")), 42);
        QCOMPARE(executed(rampMain + "exit(y[1]);", onCuda()), 3);
        QCOMPARE(executed("return argc * 10 + argv[2][0] - '0';", onCpu(""), {"two words", "5"}), 35);
    }

    void executingWarnsOnceOfAFallback() {
        std::vector<Diagnostic> warnings;
        QCOMPARE(executed(rampMain + "kernel(100, x, y); return y[1];", onCpu("return 1;"), {}, &warnings),
                 3);
        QCOMPARE(warnings.size(), 1U);
        VERIFY_CONTAINS(toText(warnings[0]), "prögram one.c:3: warning:");
    }

    void executingReportsFaults() {
        VERIFY_CONTAINS(errorFrom([] { executed(rampMain, onCpu(crash)); }), "the program crashed");
        VERIFY_CONTAINS(errorFrom([] { executed(rampMain, onCuda("", "i <= n")); }), "out-of-bounds");
    }
};

QTEST_APPLESS_MAIN(SupervisorTest)
#include "supervisor_test.moc"
