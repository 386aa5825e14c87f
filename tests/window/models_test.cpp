#include "views/compare/results.h"
#include "views/editor/problem_list.h"
#include "views/history/history_pane.h"
#include "views/kernel/changed_lines.h"
#include "views/schedule/schedule_model.h"
#include "views/steps/decision_pane.h"
#include "window/made_up.h"
#include "window/user.h"

#include <QAbstractItemModelTester>
#include <QSignalSpy>
#include <QTextDocumentFragment>

using namespace heddle;

class ModelsTest : public QObject {
    Q_OBJECT
private slots:
    void theScheduleSurvivesReplacement() {
        ScheduleModel model;
        const QAbstractItemModelTester contract(&model);
        model.setSnapshot(made_up::snapshot());
        const QModelIndex band = model.indexOf({.subject = "S0.i"});
        QCOMPARE(band.data(), "band i");
        QCOMPARE(band.siblingAtColumn(ScheduleModel::Badges).data(), "parallel");
        QCOMPARE(band.parent().parent().data(), "domain");
        QCOMPARE(model.indexOf({.statements = {"S2"}}).data(), "c[k] = b[k + 1];");
        model.setSnapshot(std::make_shared<const Snapshot>());
        QCOMPARE(model.rowCount(), 0);
        QVERIFY(!model.indexOf({.subject = "S0.i"}).isValid());
    }

    void decisionsAreNumberedOnlyIfTheyAreSteps() {
        DecisionModel model;
        const QAbstractItemModelTester contract(&model);
        Snapshot snapshot = *made_up::snapshot();
        model.setRows(decisionRows(snapshot));
        QCOMPARE(user::column(model, DecisionModel::Number), QStringList({"1", "", "2"}));
        QCOMPARE(user::column(model, DecisionModel::Outcome), QStringList({"applied", "refused", "to come"}));

        snapshot.steps.front().verdict = snapshot.decisions.front().verdict = Verdict::Refused;
        model.setRows(decisionRows(snapshot));
        QCOMPARE(user::column(model, DecisionModel::Outcome), QStringList({"stale", "refused", "to come"}));
    }

    void aResultHasATimeOnlyIfItWasTimed() {
        ResultModel model;
        const QAbstractItemModelTester contract(&model);
        model.setRows(resultsOf(made_up::report(), false));
        QCOMPARE(user::column(model, ResultModel::Outcome),
                 QStringList({"correct", "correct", "correct", "correct", "correct", "failed"}));
        QCOMPARE(user::column(model, ResultModel::Time).mid(4),
                 QStringList({"no time (emulator)", "no time"}));
        QCOMPARE(
            user::column(model, ResultModel::SpeedUp),
            QStringList({"baseline", "4.00× faster", "no significant difference", "2.00× slower", "", ""}));
    }

    void aStaleTimeIsStruckOut() {
        ResultModel model;
        for (const bool stale : {false, true}) {
            model.setRows(resultsOf(made_up::report(), stale));
            QCOMPARE(model.index(1, ResultModel::Time).data(Qt::FontRole).value<QFont>().strikeOut(), stale);
        }
    }

    void tickingAVariantAsksToPinIt() {
        HistoryModel model;
        const QAbstractItemModelTester contract(&model);
        const QSignalSpy requests(&model, &HistoryModel::pinRequested);
        model.setRows({{.variant = {.label = "one"}, .pinned = true}, {.variant = {.label = "two"}}});
        QCOMPARE(model.index(0, HistoryModel::Pin).data(Qt::CheckStateRole), Qt::Checked);
        QVERIFY(model.setData(model.index(1, HistoryModel::Pin), Qt::Checked, Qt::CheckStateRole));
        QCOMPARE(requests.size(), 1);
        QCOMPARE(requests[0][0].value<Variant>().label, "two");
        QCOMPARE(requests[0][1], true);
    }

    void aProblemThatLooksLikeMarkupStaysText() {
        ProblemModel model;
        const QAbstractItemModelTester contract(&model);
        model.setRows({{.file = "/src/a.c", .where = {.line = 3}, .message = "cannot compare a<b>c & d"}});
        QCOMPARE(model.index(0, ProblemModel::Place).data(), "a.c:3");
        const QString toolTip = model.index(0, ProblemModel::Message).data(Qt::ToolTipRole).toString();
        QCOMPARE(QTextDocumentFragment::fromHtml(toolTip).toPlainText(),
                 "/src/a.c:3: error: cannot compare a<b>c & d");
    }

    void aSelectionIsTheInnermostThingUnderTheCursor() {
        const auto subjectAt = [](const std::string& text) {
            const Span span = made_up::spanOf(text);
            return selectAt(*made_up::snapshot(), span.begin, span.line).subject;
        };
        QCOMPARE(subjectAt("b[k + 1]"), "S2");
        QCOMPARE(subjectAt("k < n"), "S2.k");
        QCOMPARE(subjectAt("void f"), "");
    }

    void anotherNameOfAFusedLoopSelectsItsStatement() {
        const Selection selection = selectSubject(*made_up::snapshot(), "S1.i");
        QVERIFY(selection.spans == std::vector{made_up::spanOf("b[i] = a[i];")});
    }

    void changedLinesIgnoreIndentation() {
        QCOMPARE(changedLines("a\nb\nc", "a\nb\nc"), std::vector<int>());
        QCOMPARE(changedLines("for i\n x\n}", "for t\n for i\n  x\n }\n}").size(), 2U);
        QCOMPARE(changedLines("a\nb\nc\nd", "b\nc\na\nd"), std::vector{2});
        QCOMPARE(changedLines("a\nb", "c\nd"), std::vector({0, 1}));
    }
};

QTEST_MAIN(ModelsTest)
#include "models_test.moc"
