#include "snapshot/protocol.h"
#include "support.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QProcess>
#include <QTemporaryDir>

using namespace heddle;

namespace {

const QString program = HEDDLE_BIN_DIR "/heddle";

const QByteArray scaling = R"(#include <stdio.h>
void kernel(int n, double x[n], double y[n]) {
#pragma scop
    for (int i = 0; i < n; i++)
        y[i] = FACTOR * x[i];
#pragma endscop
}
int main(int argc, char** argv) {
    static double x[4096], y[4096];
    for (int i = 0; i < 4096; i++) x[i] = i;
    kernel(4096, x, y);
    printf("%g %s %c\n", y[7], argv[argc - 1], getchar());
    return argc + 4;
}
)";

const QByteArray prefixSum = R"(void kernel(int n, int a[n]) {
    for (int i = 1; i < n; i++)
        a[i] += a[i - 1];
}
)";

const QByteArray faulty = R"(void kernel(int n, int a[n]) {
    FAULT;
#pragma scop
    for (int i = 0; i < n; i++)
        a[i] = i;
#pragma endscop
}
)";

struct Result {
    int status = 0;
    std::string out;
    std::string err;

    QJsonDocument json() const { return QJsonDocument::fromJson(QByteArray::fromStdString(out)); }
};

} // namespace

class CommandLineTest : public QObject {
    Q_OBJECT

    Result heddle(const QString& arguments, const QByteArray& input = {}) {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(program, QProcess::splitCommand(arguments));
        process.write(input);
        process.closeWriteChannel();
        process.waitForFinished(-1);
        return {process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1,
                process.readAllStandardOutput().toStdString(), process.readAllStandardError().toStdString()};
    }

    void write(const QString& name, const QByteArray& text) {
        QFile file(m_folder.filePath(name));
        QVERIFY(file.open(QIODevice::WriteOnly));
        file.write(text);
    }

    QTemporaryDir m_folder;

private slots:
    void initTestCase() {
        testing::hideGpus();
        QVERIFY(QDir(m_folder.path()).mkdir("süite one"));
        write("scale.c", scaling);
        write("sum.c", prefixSum);
        write("faulty.c", faulty);
        write("broken.c", "void kernel(int n) {\n    n = ;\n}\n");
        write("header.c", "\n#include \"missing.h\"\n");
        write("illegal.recipe", "# a comment\r\nreverse S0.i\r\n");
        write("comment.recipe", "# nothing yet");
        write("parallel.recipe", "parallel S0.i\n");
        write("süite one/windows.c",
              "\xEF\xBB\xBF/* caf\xE9 */\r\n" + QByteArray(scaling).replace("\n", "\r\n"));
        write("süite one/later.fut", "def main (x: i32) = x\n");
    }

    void failsWithTheRightStatus_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("message");
        const auto row = [](const char* arguments, int status, const char* message) {
            QTest::newRow(arguments) << status << message;
        };
        row("frobnicate", 2, "frobnicate");
        row("run", 2, "FILE");
        row("run sum.c --target tpu", 2, "tpu");
        row("run sum.c --recipe none --recipe auto", 2, "--recipe");
        row("run sum.c --set n", 2, "NAME=VALUE");
        row("run sum.c --time-limit 0", 2, "--time-limit");
        row("run absent.c", 2, "absent.c: error: cannot read");
        row("run sum.c --recipe absent.recipe", 2, "absent.recipe: error: cannot read");
        row("run broken.c", 2, "broken.c:2:");
        row("show header.c --what c", 2, "header.c:2:");
        row("show sum.c --what ptx --target cpu", 2, "--target cuda");
        row("exec sum.c", 2, "main");
        row("run sum.c --recipe illegal.recipe", 3, "illegal.recipe:2:");
        row("run sum.c --recipe comment.recipe --step \"reverse S0.i\"", 3, "--step: error:");
        row("exec sum.c --recipe none --step \"parallel S0.i\"", 3, "sum.c:3:");
        row("show sum.c --what c --step \"tile S0.i=\"", 2, "--step: error:");
        row("run \"süite one/later.fut\"", 4, "Futhark");
        row("run faulty.c --set n=9 -DFAULT=__builtin_trap()", 1, "faulty.c:1:");
        row("run faulty.c --set n=9 -DFAULT=for(;;) --time-limit 2", 1, "did not finish in 2 s");
    }

    void failsWithTheRightStatus() {
        QFETCH(const QString, message);
        const Result result = heddle(QTest::currentDataTag());
        VERIFY_CONTAINS(result.err, message.toStdString());
        QTEST(result.status, "status");
        QCOMPARE(result.out, "");
    }

    void runsOnTheCpu() {
        const Result result = heddle("run scale.c -D FACTOR=3 --json");
        QCOMPARE(result.status, 0);
        const QJsonDocument json = result.json();
        QCOMPARE(json["correct"], true);
        QCOMPARE(json["device"], "cpu");
        QCOMPARE(json["kernels"], 1);
        for (const char* field : {"median", "low", "high"}) QVERIFY(json["seconds"][field].toDouble() > 0);
        QVERIFY(json["baseline"]["seconds"]["median"].toDouble() > 0);
    }

    void runsOnTheEmulatorAndSaysSo() {
        const Result result = heddle("run scale.c -DFACTOR=3 --target cuda --json");
        QCOMPARE(result.status, 0);
        VERIFY_CONTAINS(result.err, "emulator");
        const QJsonDocument json = result.json();
        QCOMPARE(json["correct"], true);
        QCOMPARE(json["device"], "emulator");
        QVERIFY(json["seconds"].isNull());
        QCOMPARE(json["counters"].toObject().keys(),
                 QStringList({"bank_conflicts", "global_sectors", "ideal_sectors", "lanes_per_request",
                              "launches", "shared_requests", "spill_bytes"}));
        QCOMPARE(json["counters"]["ideal_sectors"], 2048);
    }

    void aFailureIsJsonToo() {
        const QJsonDocument json = heddle("run broken.c --json").json();
        QCOMPARE(json["correct"], false);
        QCOMPARE(json["diagnostics"][0]["line"], 2);
    }

    void comparesRecipes() {
        const Result result = heddle("compare scale.c -DFACTOR=3 --recipe none --recipe parallel.recipe");
        QCOMPARE(result.status, 0);
        for (const char* part : {"\nbaseline ", "\nnone ", "\nparallel.recipe ", "95% interval", "n = 4096"})
            VERIFY_CONTAINS(result.out, part);
    }

    void execLeavesTheStreamsAndStatusToTheProgram() {
        const Result result = heddle("exec scale.c -DFACTOR=3 -- --help", "q");
        QCOMPARE(result.out, "21 --help q\n");
        QCOMPARE(result.err, "");
        QCOMPARE(result.status, 6);
    }

    void showsEachForm() {
        const std::map<QString, const char*> marks{{"graph", "digraph"}, {"schedule", "S0"},
                                                   {"c", "for ("},       {"cuda", "__global__"},
                                                   {"llvm", "define "},  {"asm", ".globl"}};
        for (const auto& [what, mark] : marks)
            VERIFY_CONTAINS(heddle("show scale.c -DFACTOR=3 --what " + what).out, mark);
        QCOMPARE(heddle("show scale.c -DFACTOR=3 --what recipe --recipe parallel.recipe").out,
                 "parallel S0.i\n");
        REQUIRE_NVRTC();
        VERIFY_CONTAINS(heddle("show scale.c -DFACTOR=3 --what ptx").out, ".entry");
    }

    void showsARefusedDecision() {
        const Result result = heddle("show sum.c --what decisions --json --recipe illegal.recipe");
        QCOMPARE(result.status, 3);
        const QJsonObject decision = result.json()[0].toObject();
        QCOMPARE(decision["rule"], "reverse");
        QCOMPARE(decision["verdict"], "refused");
        for (const char* field : {"from", "to", "reason"}) QVERIFY(decision[field].isString());
    }

    void testsFilesAndFolders() {
        const Result good = heddle("test \"süite one\" -DFACTOR=3 --target cpu --target cuda");
        QVERIFY2(good.out.ends_with("\n1 passed, 0 failed, 1 skipped\n"), good.err.c_str());
        QCOMPARE(good.status, 0);
        const Result bad = heddle("test broken.c");
        QVERIFY(bad.out.ends_with("\n0 passed, 1 failed, 0 skipped\n"));
        QCOMPARE(bad.status, 1);
    }

    void doctorSaysWhatItFound() {
        const Result result = heddle("doctor");
        QCOMPARE(result.status, 0);
        for (const char* part : {"Clang 19", "emulator", "NVRTC"}) VERIFY_CONTAINS(result.out, part);
    }

    void theEngineAnswersEveryLine() {
        using namespace protocol;
        const Source source{
            .path = "not on disk.c", .text = prefixSum.toStdString(), .settings = {{"n", "50"}}};
        const std::string queries = "not JSON\n" + encode(Compile{{source}}) + '\n' +
                                    encode(Measure{source, {{.recipe = "reverse S0.i"}}}) + '\n' +
                                    encode(Measure{source, {{}}}) + '\n' + encode(Probe{}) + '\n';
        const Result result = heddle("engine", QByteArray::fromStdString(queries));
        QCOMPARE(result.status, 0);
        std::vector<Reply> replies;
        for (const QByteArray& line : QByteArray::fromStdString(result.out).trimmed().split('\n'))
            replies.push_back(decodeReply(line.toStdString()));
        QCOMPARE(replies.size(), 5U);
        QVERIFY(!std::get<Snapshot>(replies[0]).diagnostics.empty());
        QCOMPARE(std::get<Snapshot>(replies[1]).entry, "kernel");
        QCOMPARE(firstProblem(std::get<Report>(replies[2]).diagnostics), Problem::StepRefused);
        QVERIFY(std::get<Report>(replies[3]).variants.at(0).correct);
        QVERIFY(!std::get<Machine>(replies[4]).hasGpu);
    }
};

QTEST_APPLESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
