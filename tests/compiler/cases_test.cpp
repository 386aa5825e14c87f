#include "compiler/programs.h"

#include <QDir>

#include <QProcess>

using namespace heddle;
using namespace heddle::testing;

namespace {

const QDir cases(HEDDLE_SOURCE_DIR "/tests/cases");

QByteArray contentsOf(const QString& path) {
    QFile file(cases.filePath(path));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray("unreadable");
}

struct Ended {
    int status = 0;
    QByteArray output;
    QByteArray errors;
};

Ended exec(const QString& program, const QStringList& options) {
    QProcess process;
    process.start(HEDDLE_BIN_DIR "/heddle", QStringList{"exec", cases.filePath(program)} + options);
    process.waitForFinished(-1);
    return {process.exitCode(), process.readAllStandardOutput(), process.readAllStandardError()};
}

QByteArray expectedOf(const QString& program) { return contentsOf(program.chopped(1) + "expected"); }

} // namespace

/// Small programs that optimisers get wrong, and steps with a known verdict.
class CasesTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase() { hideGpus(); }

    void hazardPrintsWhatItShould_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("target");
        for (const QString& name : QDir(cases.filePath("hazards")).entryList({"*.c"}))
            for (const QString target : {"cpu", "cuda"})
                QTest::newRow(qPrintable(name + " on " + target)) << "hazards/" + name << target;
    }

    void hazardPrintsWhatItShould() {
        QFETCH(QString, program);
        QFETCH(QString, target);
        const Ended ended = exec(program, {"--target", target});
        QVERIFY2(ended.status == 0, ended.errors);
        QCOMPARE(ended.output, expectedOf(program));
        // Falling back would print the same, and test nothing.
        QCOMPARE(ended.errors.contains("ran as written"), program.contains("overlapping"));
    }

    void stepGetsItsVerdict_data() {
        QTest::addColumn<QString>("program");
        QTest::addColumn<QString>("step");
        QTest::addColumn<bool>("legal");
        for (const QString& line :
             QString(contentsOf("steps/verdicts.tsv")).split('\n', Qt::SkipEmptyParts).mid(1)) {
            const QStringList fields = line.split('\t');
            QTest::newRow(qPrintable(fields[0]))
                << "steps/" + fields[0] << fields[1] << (fields[2] == "legal");
        }
    }

    void stepGetsItsVerdict() {
        QFETCH(QString, program);
        QFETCH(QString, step);
        QFETCH(bool, legal);
        for (const char* target : {"cpu", "cuda"}) {
            const Ended ended = exec(program, {"--target", target, "--recipe", "none", "--step", step});
            QVERIFY2(ended.status == (legal ? 0 : 3), ended.errors);
            QCOMPARE(ended.output, legal ? expectedOf(program) : QByteArray());
        }
    }
};

QTEST_GUILESS_MAIN(CasesTest)
#include "cases_test.moc"
