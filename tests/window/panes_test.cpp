#include "views/compare/compare_pane.h"
#include "views/editor/source_editor.h"
#include "views/graph/graph_pane.h"
#include "views/kernel/kernel_pane.h"
#include "views/schedule/schedule_pane.h"
#include "views/schedule/step_form.h"
#include "views/settings/compiler_dialog.h"
#include "window/made_up.h"
#include "window/user.h"

#include <QChartView>
#include <QLabel>
#include <QLineSeries>
#include <QSignalSpy>
#include <QTabBar>
#include <QTemporaryDir>
#include <QTextBlock>

using namespace heddle;

namespace {

void present(Pane& pane) {
    pane.resize(600, 500);
    pane.show();
    pane.setSnapshot(made_up::snapshot());
}

QList<int> markedLines(const CodeView& view, CodeView::Layer layer) {
    QList<int> lines;
    for (const QTextEdit::ExtraSelection& mark : view.marks(layer)) lines.append(mark.cursor.blockNumber());
    return lines;
}

} // namespace

class PanesTest : public QObject {
    Q_OBJECT
private slots:
    void squigglesFollowBytesThroughNonAsciiText() {
        SourceEditor editor;
        editor.setPlainText(toQt(made_up::source));
        Span afterStatement = made_up::spanOf("a[i] = 1;");
        afterStatement.begin = afterStatement.end;
        editor.setProblems(
            {{.where = made_up::spanOf("b[k + 1]")}, {.where = afterStatement}, {.where = {.line = 6}}});
        QStringList underlined;
        for (const auto& mark : editor.marks(CodeView::Layer::Problems))
            underlined.append(mark.cursor.selectedText());
        QCOMPARE(underlined, QStringList({"b[k + 1]", ";", "}"}));

        editor.goTo(made_up::spanOf("c[k]"));
        QCOMPARE(editor.cursorOffset(), made_up::spanOf("c[k]").begin);
    }

    void theEditorKeepsOddSpacesAndIndentation() {
        SourceEditor editor;
        editor.setPlainText("\u00a0\n\tif (x) {");
        QTest::keyClick(&editor, Qt::Key_End, Qt::ControlModifier);
        QTest::keyClick(&editor, Qt::Key_Return, Qt::ShiftModifier);
        QCOMPARE(editor.text(), "\u00a0\n\tif (x) {\n\t    ");
    }

    void everyFormIsHighlighted_data() {
        QTest::addColumn<QString>("language");
        QTest::addColumn<QString>("code");
        QTest::newRow("C") << "C" << "x while";
        QTest::newRow("CUDA's own words") << "Heddle CUDA" << "x __syncthreads";
        QTest::newRow("C's words in CUDA") << "Heddle CUDA" << "x while";
        QTest::newRow("PTX") << "Heddle PTX" << "x %tid.x";
        QTest::newRow("LLVM") << "LLVM" << "x define";
        QTest::newRow("assembly") << "GNU Assembler" << "x\t.globl";
    }

    void everyFormIsHighlighted() {
        QFETCH(const QString, language);
        QFETCH(const QString, code);
        CodeView view;
        view.setLanguage(language);
        view.setPlainText(code);
        QTRY_VERIFY(view.document()->firstBlock().layout()->formats().size() > 1);
    }

    void anEdgeExplainsItselfAndOffersItsAction() {
        GraphPane pane;
        present(pane);
        const QSignalSpy explained(&pane, &Pane::explained);
        const QSignalSpy selected(&pane, &Pane::selected);
        const QSignalSpy requested(&pane, &Pane::stepsRequested);
        auto* view = user::find<QGraphicsView>(pane, "Fusion graph");

        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, user::pointAt(view, EdgeState::Refused));
        QCOMPARE(explained.size(), 1);
        QCOMPARE(explained[0][0].value<Explanation>().text, "S2 reads b<i>[1] too early.");
        QCOMPARE(toQt(selected.last()[0].value<Selection>().statements), QStringList({"S1", "S2"}));
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, user::pointAt(view, EdgeState::Refused));
        QCOMPARE(explained.size(), 2);
        QVERIFY(requested.empty());

        user::rightClick(view->viewport(), user::pointAt(view, EdgeState::Refused));
        user::choose("Fuse with the Remedy");
        QTest::mouseDClick(view->viewport(), Qt::LeftButton, {}, user::pointAt(view, EdgeState::Fused));
        QCOMPARE(requested.size(), 2);
        QCOMPARE(requested[0][0], QStringList{"fuse S1 S2 shift=1"});
        QCOMPARE(requested[1][0], QStringList{"distribute S0.i"});
    }

    void theGraphShowsOnlyTheLatestSnapshot() {
        GraphPane pane;
        present(pane);
        Snapshot smaller = *made_up::snapshot();
        smaller.graph = {.nodes = {smaller.graph.nodes.back()}};
        pane.setSnapshot(std::make_shared<const Snapshot>(smaller));
        const auto* view = user::find<QGraphicsView>(pane, "Fusion graph");
        user::waitUntil([&] { return !user::itemsOf<NodeItem>(view).empty(); }, "a layout");
        QCOMPARE(user::itemsOf<NodeItem>(view).size(), 1);
    }

    void anOfferWithNumbersOpensAForm() {
        SchedulePane pane;
        present(pane);
        const QSignalSpy wanted(&pane, &SchedulePane::offersWanted);
        const QSignalSpy requested(&pane, &Pane::stepsRequested);
        auto* tree = user::find<QTreeView>(pane, "Schedule tree");
        user::rightClick(tree->viewport(), user::pointAt(tree, user::cellWith(*tree->model(), 0, "band k")));
        QCOMPARE(wanted.value(0).value(0).value<std::string>(), "S2.k");

        pane.showOffers({{"tile S2.k=32"}, {"reverse S2.k", "", false, "Cannot reverse S2.k: it needs b."}});
        QCOMPARE(user::menuItem("reverse")->text(), "reverse S2.k  –  it needs b.");
        user::choose("tile");
        QWidget* field = pane.findChild<StepForm*>()->focusWidget();
        QTest::keyClicks(field, "8");
        QTest::keyClick(field, Qt::Key_Return);
        QCOMPARE(requested.value(0).value(0), QStringList{"tile S2.k=8"});
    }

    void slowFormsAreFetchedOnlyWhileTheyShow() {
        KernelPane pane;
        present(pane);
        const QSignalSpy wanted(&pane, &KernelPane::listingWanted);
        auto* tabs = user::find<QTabBar>(pane, "Form");
        QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tabs->count() - 1).center());
        QCOMPARE(wanted.size(), 1);
        QVERIFY(wanted[0][0].value<Form>() == Form::Assembly);

        pane.hide();
        pane.setSnapshot(made_up::snapshot());
        QCOMPARE(wanted.size(), 1);
        pane.show();
        QCOMPARE(wanted.size(), 2);

        pane.showListing(Form::Assembly, {.text = "ret"});
        pane.showListing(Form::Llvm, {.text = "too late"});
        QCOMPARE(user::find<CodeView>(pane, "Generated code")->toPlainText(), "ret");
    }

    void theKernelMarksLinkedAndChangedLines() {
        KernelPane pane;
        present(pane);
        const auto* code = user::find<CodeView>(pane, "Generated code");
        pane.showSelection(selectSubject(*made_up::snapshot(), "S0.i"));
        QCOMPARE(markedLines(*code, CodeView::Layer::Linked), QList({0, 1, 2}));
        QVERIFY(markedLines(*code, CodeView::Layer::Changed).empty());

        Snapshot next = *made_up::snapshot();
        next.c.text.insert(next.c.text.find("for (k)"), "#pragma omp simd\n");
        pane.setSnapshot(std::make_shared<const Snapshot>(next));
        QCOMPARE(markedLines(*code, CodeView::Layer::Changed), QList{4});
    }

    void theChartDrawsIntervalsOfTimedResultsOnly() {
        ComparePane pane;
        pane.show();
        pane.setReport(made_up::report(), false);
        const auto* view = user::find<QChartView>(pane, "Timings");
        QList<QPointF> intervals;
        for (const QAbstractSeries* series : view->chart()->series())
            if (const auto* whisker = qobject_cast<const QLineSeries*>(series))
                intervals.prepend({whisker->points().front().x(), whisker->points().back().x()});
        QCOMPARE(intervals, QList<QPointF>({{9, 11}, {2, 3}, {8.5, 10.5}, {19, 21}}));

        pane.setReport({.variants = {made_up::report().variants.at(3)}}, false);
        QVERIFY(!view->isVisible());
    }

    void flagsNameOnlyFilesThatExist() {
        const QTemporaryDir folder;
        QVERIFY(QDir(folder.path()).mkdir("my headers"));
        CompilerDialog dialog({.path = folder.filePath("a.c").toStdString()}, nullptr);
        dialog.setAttribute(Qt::WA_DeleteOnClose, false);
        auto* includes = user::find<QPlainTextEdit>(dialog, "Include folders (-I)");
        QTest::keyClicks(includes, "my header");
        dialog.accept();
        QCOMPARE(dialog.result(), QDialog::Rejected);
        QVERIFY(user::find<QLabel>(dialog, "Message")->text().endsWith("my header does not exist"));

        QTest::keyClicks(includes, "s");
        dialog.accept();
        QCOMPARE(dialog.result(), QDialog::Accepted);
        QCOMPARE(toQt(dialog.source().includeFolders), QStringList{folder.filePath("my headers")});
    }
};

QTEST_MAIN(PanesTest)
#include "panes_test.moc"
