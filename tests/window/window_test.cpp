#include "app/ide/samples.h"
#include "views/history/history_pane.h"
#include "views/schedule/step_form.h"
#include "window/ide.h"

#include <QChartView>
#include <QComboBox>
#include <QFileDialog>
#include <QStandardPaths>
#include <QTemporaryDir>

using namespace heddle;
using user::Ide;

namespace {

int countEdges(const Snapshot& snapshot, EdgeState state) {
    return static_cast<int>(std::ranges::count(snapshot.graph.edges, state, &GraphEdge::state));
}

void showForm(const Ide& ide, const QString& title) {
    ide.showTab(title);
    user::waitUntil([&] { return ide.code()->isEnabled(); }, "a listing");
}

void chooseCuda(const Ide& ide) {
    QTest::keyClick(user::find<QComboBox>(ide.window, "Target"), Qt::Key_Down);
    ide.settle();
}

void setSizes(const Ide& ide, const QString& sizes) {
    auto* field = user::find<QLineEdit>(ide.window, "Sizes");
    QTest::keyClicks(field, sizes);
    QTest::keyClick(field, Qt::Key_Return);
    ide.settle();
}

/// Chooses a command that opens a file dialog, and gives that the path.
void chooseWithFile(const Ide& ide, const QString& menu, const QString& command, const QString& path) {
    ide.openMenu(menu);
    user::answerNext<QFileDialog>([path](QFileDialog* dialog) {
        // Typed key by key, the path would open a list of completions that takes the Return.
        qobject_cast<QLineEdit*>(dialog->focusWidget())->setText(path);
        QTest::keyClick(dialog->focusWidget(), Qt::Key_Return);
    });
    user::choose(command);
    ide.settle();
}

} // namespace

/// The window's main job, done with clicks and keys.
class WindowTest : public QObject {
    Q_OBJECT
private slots:
    void fromSampleToTimings() {
        Ide ide(SourceFile::sample("matmul.c"));

        // Open a sample, and step through its fusions.
        ide.openSample("pipeline.c");
        QVERIFY(ide.editor()->text().contains(sampleDescription("pipeline.c")));
        const int fusedAtEnd = countEdges(ide.snapshot(), EdgeState::Fused);
        ide.click("Before the First Step");
        QCOMPARE(ide.snapshot().position, 0);
        QCOMPARE(countEdges(ide.snapshot(), EdgeState::Fused), 0);
        while (ide.snapshot().steps.at(ide.snapshot().position).rule != "fuse") ide.click("Next Step");
        const int nestsBefore = ide.snapshot().kernels;
        const QString codeBefore = ide.code()->toPlainText();
        ide.press(Qt::Key_F8);
        const Decision fusion = ide.snapshot().steps.at(ide.snapshot().position - 1);
        QCOMPARE(ide.explanation().title, toQt(fusion.step));
        QCOMPARE(ide.explanation().text, toQt(fusion.reason));
        QCOMPARE(ide.snapshot().kernels, nestsBefore - 1);
        QVERIFY(ide.code()->toPlainText() != codeBefore);
        QVERIFY(ide.graph()->viewport()->rect().contains(user::pointAt(ide.graph(), EdgeState::Fused)));
        ide.click("After the Last Step");
        QCOMPARE(countEdges(ide.snapshot(), EdgeState::Fused), fusedAtEnd);

        // An illegal interchange is marked, and choosing it changes nothing.
        ide.openSample("wavefront.c");
        ide.click("As Written");
        ide.rightClickSubject("S0.i");
        QVERIFY(!user::menuItem("interchange S0.i S0.j")->icon().isNull());
        user::choose("interchange S0.i S0.j");
        ide.settle();
        QVERIFY(ide.explanation().tone == Tone::Bad);
        QVERIFY2(ide.explanation().text.startsWith("Cannot interchange"), qPrintable(ide.explanation().text));
        QCOMPARE(ide.table("History")->model()->rowCount(), 2);
        QVERIFY(ide.snapshot().steps.empty());

        // Apply a tile, undo it and redo it.
        ide.openSample("matmul.c");
        ide.click("As Written");
        const QString untiled = ide.code()->toPlainText();
        ide.rightClickSubject("S0.i");
        user::choose("tile");
        QWidget* size = ide.window.findChild<StepForm*>()->focusWidget();
        QTest::keyClicks(size, "24");
        QTest::keyClick(size, Qt::Key_Return);
        ide.settle();
        QVERIFY(ide.explanation().title.startsWith("tile S0.i=24"));
        QVERIFY(
            user::cellWith(*ide.table("Schedule tree")->model(), ScheduleModel::Name, "S0.i_tile").isValid());
        const QString tiled = ide.code()->toPlainText();
        QVERIFY(tiled.contains("i_tile"));
        ide.click("Undo Step");
        QCOMPARE(ide.code()->toPlainText(), untiled);
        ide.press(Qt::Key_Right, Qt::AltModifier);
        QCOMPARE(ide.code()->toPlainText(), tiled);

        // Pin two variants, run, and see both timings with their verdicts.
        ide.click("Pin");
        ide.click("Optimise");
        ide.press(Qt::Key_D, Qt::ControlModifier);
        ide.run();
        QCOMPARE(ide.results(ResultModel::Outcome), QStringList({"correct", "correct", "correct"}));
        QCOMPARE(ide.results(ResultModel::Name).at(1), "2. Optimised");
        QVERIFY(ide.results(ResultModel::Name).at(2).startsWith("3. tile S0.i=24"));
        const QRegularExpression time(R"(^[\d.]+ \w?s$)", QRegularExpression::UseUnicodePropertiesOption);
        QCOMPARE(ide.results(ResultModel::Time).filter(time).size(), 3);
        QCOMPARE(user::column(*ide.table("History")->model(), HistoryModel::Time).filter(time).size(), 2);
        QVERIFY(user::find<QChartView>(ide.window, "Timings")->isVisible());

        QVERIFY(!ide.window.runner().isStale());
        ide.edit("for", "for ");
        QVERIFY(ide.window.runner().isStale());
    }

    void aStepTakenMidwayReplacesWhatFollows() {
        Ide ide(SourceFile::sample("pipeline.c"));
        ide.click("Before the First Step");
        QTest::mouseClick(ide.graph()->viewport(), Qt::LeftButton, {},
                          user::pointAt(ide.graph(), EdgeState::Fusable));
        const QStringList action = ide.explanation().action;
        ide.click("Fuse");
        QCOMPARE(toQt(ide.document().history().current().recipe), action.join('\n') + '\n');
        QVERIFY(countEdges(ide.snapshot(), EdgeState::Fused) > 0);

        ide.click("Undo Step");
        QVERIFY(ide.document().history().current().automatic);
        QCOMPARE(ide.snapshot().position, 0);
    }

    void aSelectionShowsInEveryPane() {
        const Ide ide(SourceFile::sample("pipeline.c"));
        ide.click("As Written");
        QTreeView* tree = ide.table("Schedule tree");
        const QModelIndex statement = user::cellWith(*tree->model(), ScheduleModel::Name, "S1");
        user::click(tree, statement);
        QTextCursor inSource = ide.editor()->marks(CodeView::Layer::Linked).at(0).cursor;
        inSource.setPosition(inSource.selectionStart());
        QCOMPARE(inSource.blockNumber() + 1, ScheduleModel::nodeAt(statement).where.line);
        const QTextCursor inKernel = ide.code()->marks(CodeView::Layer::Linked).at(0).cursor;
        QCOMPARE(ide.snapshot().c.origins.at(inKernel.blockNumber()), "S1");
        const auto linkedNodes = [&] {
            QStringList ids;
            for (const NodeItem* item : user::itemsOf<NodeItem>(ide.graph()))
                if (item->isLinked()) ids.append(toQt(item->node().id));
            return ids;
        };
        QTRY_COMPARE(linkedNodes(), QStringList{"S1"});

        for (const auto& [view, cursor] :
             {std::pair<CodeView*, QTextCursor>{ide.editor(), inSource}, {ide.code(), inKernel}}) {
            user::click(tree, user::cellWith(*tree->model(), ScheduleModel::Name, "S0"));
            QCOMPARE(linkedNodes(), QStringList{"S0"});
            view->setTextCursor(cursor);
            QCOMPARE(tree->currentIndex().siblingAtColumn(ScheduleModel::Name).data(), "S1");
            QCOMPARE(linkedNodes(), QStringList{"S1"});
        }
    }

    void theKernelPaneHasEveryForm() {
        const Ide ide(SourceFile::sample("matmul.c"));
        showForm(ide, "LLVM IR");
        QVERIFY(ide.code()->toPlainText().contains("define "));
        showForm(ide, "Assembly");
        QVERIFY(ide.code()->toPlainText().contains(".globl"));
        chooseCuda(ide);
        QVERIFY(ide.code()->toPlainText().contains("__global__"));
        showForm(ide, "PTX");
        if (ide.code()->placeholderText().contains("NVRTC") && qgetenv("CI") != "true") QSKIP("No NVRTC.");
        QVERIFY(ide.code()->toPlainText().contains(".entry"));
    }

    void theEmulatorGivesAVerdictButNoTime() {
        const Ide ide(SourceFile::sample("wavefront.c"));
        chooseCuda(ide);
        setSizes(ide, "n=40");
        ide.run();
        QCOMPARE(ide.results(ResultModel::Outcome).last(), "correct");
        const bool emulated = ide.window.runner().report().variants.at(0).device == Device::Emulator;
        QCOMPARE(ide.results(ResultModel::Time).last() == "no time (emulator)", emulated);
        QCOMPARE(ide.results(ResultModel::SpeedUp).last().isEmpty(), emulated);
    }

    void aSampleAndItsRecipeCanBeSavedAndOpened() {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        QStandardPaths::setTestModeEnabled(true); // File dialogs remember their last folder.
        const QTemporaryDir folder;
        const Ide ide(SourceFile::sample("pipeline.c"));
        ide.click("Previous Step");
        const QString code = ide.code()->toPlainText();
        chooseWithFile(ide, "File", "Save", folder.filePath("mine.c"));
        chooseWithFile(ide, "Recipe", "Save Recipe As", folder.filePath("mine.recipe"));

        ide.openSample("matmul.c");
        chooseWithFile(ide, "File", "Open", folder.filePath("mine.c"));
        QVERIFY(ide.window.windowTitle().startsWith("mine.c"));
        chooseWithFile(ide, "Recipe", "Load Recipe", folder.filePath("mine.recipe"));
        QCOMPARE(ide.document().history().current().label, "3. mine.recipe");
        QCOMPARE(ide.code()->toPlainText(), code);
    }

    void anotherEntryCanBeChosen() {
        const QTemporaryDir folder;
        writeAtomically(folder.filePath("both.c"), sampleBytes("matmul.c") + sampleBytes("wavefront.c"));
        const Ide ide(SourceFile::load(folder.filePath("both.c")));
        auto* entries = user::find<QComboBox>(ide.window, "Entry");
        for (const Qt::Key key : {Qt::Key_End, Qt::Key_Home}) {
            QTest::keyClick(entries, key);
            ide.settle();
            QCOMPARE(toQt(ide.snapshot().entry), entries->itemText(key == Qt::Key_End ? 1 : 0));
            QVERIFY(ide.code()->toPlainText().contains(entries->currentText()));
        }
    }

    void everySampleOpensCleanly() {
        const Ide ide(SourceFile::sample(firstSample));
        for (const QString& name : sampleNames()) {
            ide.openSample(name);
            QVERIFY2(ide.document().state() == Document::State::InStep, qPrintable(name));
            QVERIFY2(!sampleDescription(name).isEmpty(), qPrintable(name));
        }
    }
};

QTEST_MAIN(WindowTest)
#include "window_test.moc"
