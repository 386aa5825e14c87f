#include "app/ide/history.h"

#include <QTest>

using namespace heddle;

namespace {

Variant byHand(const std::string& recipe) { return {.automatic = false, .recipe = recipe}; }

} // namespace

class HistoryTest : public QObject {
    Q_OBJECT
private slots:
    void startsAtTheOptimisersVariant() {
        const History history(Target::Cuda);
        QCOMPARE(history.current().label, "2. Optimised");
        QVERIFY(history.current().target == Target::Cuda);
        QVERIFY(!history.canUndo());
    }

    void undoReturnsToThePositionThatWasLeft() {
        History history;
        history.setPosition(3);
        history.visit(byHand("fuse S0 S1\nreverse S0.i\n"));
        QCOMPARE(history.current().label, "3. reverse S0.i");
        QVERIFY(!history.position());
        history.undo();
        QVERIFY(history.current().automatic);
        QVERIFY(history.position() == 3);
        history.redo();
        QCOMPARE(history.current().label, "3. reverse S0.i");
    }

    void branchingKeepsTheOtherBranchAndItsPin() {
        History history;
        history.visit(byHand("tile S0.i=32\n"));
        history.setPinned(history.current(), true);
        history.undo();
        history.visit(byHand("tile S0.i=64\n"));
        QVERIFY(!history.canRedo());
        QVERIFY(history.find(byHand("tile S0.i=32\n"))->pinned);
    }

    void theSameCodeIsListedOnce() {
        History history;
        history.visit(byHand(""));
        QCOMPARE(history.current().label, "1. As written");
        QCOMPARE(history.entries().size(), 2U);
        history.visit({.target = Target::Cuda, .automatic = false});
        QCOMPARE(history.entries().size(), 3U);
    }
};

QTEST_APPLESS_MAIN(HistoryTest)
#include "history_test.moc"
