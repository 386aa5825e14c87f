#include "base/files.h"
#include "views/editor/problem_list.h"
#include "views/steps/decision_pane.h"
#include "window/ide.h"

#include <QMessageBox>
#include <QTemporaryDir>
#include <csignal>

using namespace heddle;
using user::Ide;

namespace {

// The second loop reads ahead of the first, so fusing them takes a shift.
constexpr auto twoLoops = R"(// Größe: any
void kernel(int n, float a[n], float b[n], float c[n]) {
    for (int i = 0; i < n; i++) b[i] = 2 * a[i];
    for (int i = 0; i < n - 1; i++) c[i] = b[i + 1];
}

int main(void) {
    static float a[512], b[512], c[512];
    /* Anything may happen here. */
    kernel(512, a, b, c);
}
)";
constexpr auto beforeTheCall = "/* Anything may happen here. */";

/// The engines that the window has started and that still live.
QList<pid_t> enginesOf(const Ide& ide) {
    QList<pid_t> engines;
    for (const QProcess* process : ide.window.findChildren<QProcess*>())
        if (process->processId() > 0) engines.append(static_cast<pid_t>(process->processId()));
    return engines;
}

void answerNextQuestion(QMessageBox::StandardButton answer) {
    user::answerNext<QMessageBox>(
        [answer](QMessageBox* box) { QTest::mouseClick(box->button(answer), Qt::LeftButton); });
}

} // namespace

/// Whatever goes wrong, the window stays up, says where, and loses nothing.
class BadInputTest : public QObject {
    Q_OBJECT
private slots:
    void anErrorInTheSourceKeepsTheLastSnapshot_data() {
        QTest::addColumn<QString>("good");
        QTest::addColumn<QString>("bad");
        QTest::addColumn<QString>("place");
        QTest::newRow("syntax") << "2 * a[i]" << "2 * * ]" << "a.c:3";
        QTest::newRow("missing header") << "// Größe: any" << "#include \"missing.h\"" << "a.c:1";
    }

    void anErrorInTheSourceKeepsTheLastSnapshot() {
        QFETCH(const QString, good);
        QFETCH(const QString, bad);
        QFETCH(const QString, place);
        Ide ide(fileWith(twoLoops));
        ide.typeStep("parallel S1.i");
        const QString code = ide.code()->toPlainText();
        const Variant variant = ide.document().history().current();

        ide.edit(good, bad);
        QVERIFY(ide.document().state() == Document::State::Broken);
        QCOMPARE(user::column(*ide.table("Problems")->model(), ProblemModel::Place).value(0), place);
        QVERIFY(ide.explanation().text.contains(place));
        QCOMPARE(ide.code()->toPlainText(), code);

        while (ide.editor()->text() != twoLoops) ide.press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(ide.document().state() == Document::State::InStep);
        QVERIFY(ide.document().history().current() == variant);
        QVERIFY(ide.editor()->marks(CodeView::Layer::Problems).empty());
    }

    void aSquiggleLandsOnTheWordAfterNonAsciiText() {
        const Ide ide(fileWith(QString(twoLoops).replace("2 * a[i]", "/* π≈𝟥 */ pi * a[i]")));
        const QString underlined =
            ide.editor()->marks(CodeView::Layer::Problems).value(0).cursor.selectedText();
        QCOMPARE(underlined, "pi");
    }

    void aRefusalOffersItsRemedy() {
        Ide ide(fileWith(twoLoops));
        ide.click("As Written");
        ide.typeStep("fuse S0 S1");
        QVERIFY2(ide.explanation().text.contains("line 4"), qPrintable(ide.explanation().text));
        QVERIFY(ide.snapshot().steps.empty());
        ide.click("Apply the Remedy");
        QCOMPARE(ide.snapshot().kernels, 1);
    }

    void aMistypedStepStaysOnItsLine_data() {
        QTest::addColumn<QString>("step");
        for (const char* step : {"tyle S0.i=4", "tile S0.i = 4", "tile S0.i=0", "reverse S9.i", "# nothing"})
            QTest::newRow(step) << step;
    }

    void aMistypedStepStaysOnItsLine() {
        QFETCH(const QString, step);
        Ide ide(fileWith(twoLoops));
        ide.typeStep(step);
        QVERIFY(ide.explanation().tone == Tone::Bad);
        QCOMPARE(user::find<QLineEdit>(ide.window, "Step")->text(), step);
        QVERIFY(!ide.document().history().canUndo());
    }

    void aStepThatAnEditBreaksIsStaleUntilTheEditIsUndone() {
        Ide ide(fileWith(twoLoops));
        ide.click("As Written");
        ide.typeStep("parallel S1.i");
        const auto outcomes = [&] {
            return user::column(*ide.table("Decisions")->model(), DecisionModel::Outcome);
        };
        ide.edit("b[i + 1]", "c[i + 1]");
        QCOMPARE(outcomes(), QStringList{"stale"});
        QVERIFY(ide.explanation().text.contains("stale"));
        ide.edit("c[i + 1]", "b[i + 1]");
        QCOMPARE(outcomes(), QStringList{"applied"});
    }

    void aStaleStepBlocksTheRunUntilItIsRemoved() {
        Ide ide(fileWith(twoLoops));
        ide.click("As Written");
        ide.typeStep("reverse S1.i");
        ide.typeStep("reverse S0.i");
        ide.edit("b[i + 1]", "c[i + 1]");
        ide.run();
        QVERIFY2(ide.explanation().text.contains("reverse S1.i"), qPrintable(ide.explanation().text));
        QVERIFY(ide.results(ResultModel::Outcome).empty());

        ide.showTab("Decisions");
        QTreeView* decisions = ide.table("Decisions");
        user::rightClick(decisions->viewport(), user::pointAt(decisions, decisions->model()->index(0, 1)));
        user::choose("Remove This Step");
        ide.settle();
        QCOMPARE(ide.document().shownRecipe(), "reverse S0.i\n");
        ide.run();
        QCOMPARE(ide.results(ResultModel::Outcome), QStringList({"correct", "correct"}));
    }

    void sizesThatCannotBeReadStopTheRun() {
        const Ide ide(fileWith(twoLoops));
        QTest::keyClicks(user::find<QLineEdit>(ide.window, "Sizes"), "n 64");
        ide.click("Run");
        QVERIFY(!ide.window.runner().isRunning());
        QVERIFY(ide.explanation().text.contains("NAME=VALUE"));
    }

    void aDeadOrStuckEngineIsReplaced_data() {
        QTest::addColumn<int>("signal");
        QTest::newRow("crashed") << SIGKILL;
        QTest::newRow("stuck") << SIGSTOP;
    }

    void aDeadOrStuckEngineIsReplaced() {
        QFETCH(const int, signal);
        Ide ide(fileWith(twoLoops));
        const pid_t engine = enginesOf(ide).at(0);
        QCOMPARE(kill(engine, signal), 0);
        QTest::keyClick(&ide.window, Qt::Key_0, Qt::ControlModifier); // "As Written" goes to that engine.
        ide.edit("2 * a[i]", "37 * a[i]");
        QVERIFY(ide.code()->toPlainText().contains("37"));
        QVERIFY(ide.snapshot().steps.empty());
        QTRY_VERIFY(!enginesOf(ide).contains(engine));
    }

    void anEngineThatCannotWorkIsReported_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("message");
        QTest::newRow("missing") << m_folder.filePath("missing") << "cannot start";
        QTest::newRow("always ends") << "false" << "ended with status 1";
        QTest::newRow("talks nonsense") << "echo" << "cannot be read";
    }

    void anEngineThatCannotWorkIsReported() {
        QFETCH(const QString, program);
        QFETCH(const QString, message);
        const Ide ide(fileWith(twoLoops), program);
        QVERIFY2(ide.explanation().text.contains(message), qPrintable(ide.explanation().text));
        QCOMPARE(ide.editor()->text(), twoLoops);
    }

    void aCrashingKernelCostsOneRun() {
        const Ide ide(fileWith(twoLoops));
        ide.run();
        QCOMPARE(ide.results(ResultModel::Outcome), QStringList({"correct", "correct"}));

        ide.edit("2 * a[i]", "a[i + 1000000000]");
        ide.run();
        QVERIFY(ide.explanation().tone == Tone::Bad);
        QVERIFY2(ide.explanation().text.contains("a.c:"), qPrintable(ide.explanation().text));

        ide.edit("a[i + 1000000000]", "3 * a[i]");
        ide.run();
        QVERIFY(!ide.window.runner().isStale());
        QCOMPARE(ide.results(ResultModel::Outcome), QStringList({"correct", "correct"}));
    }

    void onlyRunRunsAndCancelEndsAHang() {
        // The program leaves its process number in a file, and then never gets to the kernel.
        const QString trace = m_folder.filePath("pid");
        const QString hang =
            QString(R"(FILE* f = fopen("%1", "w"); fprintf(f, "%d", getpid()); fclose(f); for (;;) pause();)")
                .arg(trace);
        const Ide ide(fileWith("#include <stdio.h>\n#include <unistd.h>\n" +
                               QString(twoLoops).replace(beforeTheCall, hang)));
        QVERIFY(ide.document().state() == Document::State::InStep);
        QVERIFY(!QFile::exists(trace));

        ide.click("Run");
        user::waitUntil([&] { return QFileInfo(trace).size() > 0; }, "the program's start");
        ide.edit("2 * a[i]", "37 * a[i]");
        QVERIFY(ide.code()->toPlainText().contains("37"));
        QVERIFY(ide.window.runner().isRunning());

        ide.click("Cancel");
        QVERIFY(!ide.window.runner().isRunning());
        QVERIFY(ide.explanation().tone != Tone::Bad);
        const QString program = "/proc/" + toQt(readFile(trace.toStdString())) + "/exe";
        user::waitUntil([&] { return !QFile::exists(program); }, "the program's end");
    }

    void closingAsksBeforeLosingEdits() {
        Ide ide(fileWith(twoLoops));
        ide.edit("2 * a[i]", "37 * a[i]");
        answerNextQuestion(QMessageBox::Cancel);
        QVERIFY(!ide.window.close());
        QCOMPARE(readFile(path().toStdString()), twoLoops);

        answerNextQuestion(QMessageBox::Save);
        QVERIFY(ide.window.close());
        QCOMPARE(toQt(readFile(path().toStdString())), ide.editor()->text());
    }

private:
    QString path() const { return m_folder.filePath("a.c"); }

    SourceFile fileWith(const QString& text) const {
        writeAtomically(path(), text.toUtf8());
        return SourceFile::load(path());
    }

    QTemporaryDir m_folder;
};

QTEST_MAIN(BadInputTest)
#include "bad_input_test.moc"
