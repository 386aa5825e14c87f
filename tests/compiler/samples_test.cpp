#include "base/files.h"
#include "compiler/programs.h"
#include "steps/table.h"

#include <QDir>

using namespace heddle;
using namespace heddle::testing;

class SamplesTest : public QObject {
    Q_OBJECT
private slots:
    void isRightOnBothTargets_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : QDir(HEDDLE_SOURCE_DIR "/samples").entryList({"*.c"}))
            QTest::newRow(qPrintable(name)) << name;
    }

    void isRightOnBothTargets() {
        QFETCH(QString, name);
        Source source = sample(name.toStdString());
        for (const Size& size : compile(source, automatic()).sizes)
            source.settings[size.name] =
                std::to_string(std::min(size.value, 131 + 6 * std::ssize(source.settings)));
        COMPARE_TEXT(faultsOf(source, {automatic(), automatic(Target::Cuda)}), "");
    }

    void compilesWithNvrtc_data() { isRightOnBothTargets_data(); }

    void compilesWithNvrtc() {
        REQUIRE_NVRTC();
        QFETCH(QString, name);
        const Listing ptx =
            Engine().listing({sample(name.toStdString()), automatic(Target::Cuda)}, Form::Ptx);
        COMPARE_TEXT(messagesOf(ptx.diagnostics), "");
        VERIFY_CONTAINS(ptx.text, ".entry");
    }

    void recipeIsRight_data() {
        QTest::addColumn<QString>("name");
        for (const QString& name : QDir(HEDDLE_SOURCE_DIR "/samples").entryList({"*.recipe"}))
            QTest::newRow(qPrintable(name)) << name;
    }

    /// `PROGRAM-TARGET.recipe` belongs to `PROGRAM.c`.
    void recipeIsRight() {
        QFETCH(QString, name);
        const Variant variant = byHand(readFile(sample(name.toStdString()).path),
                                       name.contains("-cuda") ? Target::Cuda : Target::Cpu);
        const Source source =
            sample(name.section('-', 0, 0).toStdString() + ".c", {{"n", "133"}, {"m", "70"}});
        COMPARE_TEXT(faultsOf(source, {variant}), "");
    }

    /// Run with HEDDLE_UPDATE=1 to rewrite the page.
    void referencePageMatchesTheStepTable() {
        const char* path = HEDDLE_SOURCE_DIR "/docs/steps.md";
        if (QFile page(path); qEnvironmentVariableIsSet("HEDDLE_UPDATE") && page.open(QIODevice::WriteOnly))
            page.write(steps::referencePage().c_str());
        COMPARE_TEXT(readFile(path), steps::referencePage());
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "samples_test.moc"
