#include "app/ide/source_file.h"
#include "base/diagnostic.h"
#include "base/files.h"

#include <QTemporaryDir>
#include <QTest>

using namespace heddle;

class SourceFileTest : public QObject {
    Q_OBJECT
private slots:
    void anEditChangesNothingElse_data() {
        QTest::addColumn<QByteArray>("before");
        QTest::addColumn<QByteArray>("after");
        QTest::newRow("Unix") << QByteArray("a\nb\n") << QByteArray("x\na\nb\n");
        QTest::newRow("Windows") << QByteArray("a\r\nb") << QByteArray("x\r\na\r\nb");
        QTest::newRow("byte order mark")
            << QByteArray("\xEF\xBB\xBFé\r\n") << QByteArray("\xEF\xBB\xBFx\r\né\r\n");
        QTest::newRow("empty") << QByteArray() << QByteArray("x\n");
    }

    void anEditChangesNothingElse() {
        QFETCH(const QByteArray, before);
        QFETCH(const QByteArray, after);
        SourceFile file = fileWith(before);
        QVERIFY(file.canSaveInPlace());
        QVERIFY(!file.text().contains('\r') && !file.text().contains(QChar::ByteOrderMark));
        file.saveAs(path(), "x\n" + file.text());
        QCOMPARE(onDisk(), after);
    }

    void aFileThatSavingWouldDamageIsLeftAlone_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::newRow("Latin-1") << QByteArray("// caf\xE9\nint x;\n");
        QTest::newRow("mixed line ends") << QByteArray("a\r\nint x;\n");
        QTest::newRow("lone carriage return") << QByteArray("a\rint x;\n");
    }

    void aFileThatSavingWouldDamageIsLeftAlone() {
        QFETCH(const QByteArray, bytes);
        SourceFile file = fileWith(bytes);
        QVERIFY(file.text().endsWith("\nint x;\n"));
        QVERIFY(!file.canSaveInPlace());
        QVERIFY_THROWS_EXCEPTION(Error, file.saveAs(path(), file.text()));
        file.saveAs(m_folder.filePath("copy.c"), file.text());
        QVERIFY(file.canSaveInPlace());
        QCOMPARE(onDisk(), bytes);
    }

    void whatIsNotTextIsRefused() {
        QVERIFY_THROWS_EXCEPTION(Error, fileWith(QByteArray("\xFF\xFEx\0", 4)));
        QVERIFY_THROWS_EXCEPTION(Error, SourceFile::load(m_folder.path()));
        QVERIFY_THROWS_EXCEPTION(Error, SourceFile::load(m_folder.filePath("missing.c")));
    }

    void aFailedSaveChangesNothing() {
        SourceFile file = fileWith("old");
        QVERIFY_THROWS_EXCEPTION(Error, file.saveAs(m_folder.filePath("missing/a.c"), "new"));
        QCOMPARE(file.path(), path());
        QCOMPARE(file.text(), "old");
    }

    void anotherProgramsChangeIsNoticed() {
        const SourceFile file = fileWith("old");
        QVERIFY(!file.changedOnDisk());
        writeAtomically(path(), "older");
        QVERIFY(file.changedOnDisk());
    }

private:
    QString path() const { return m_folder.filePath("a.c"); }
    QByteArray onDisk() const { return QByteArray::fromStdString(readFile(path().toStdString())); }

    SourceFile fileWith(const QByteArray& bytes) const {
        writeAtomically(path(), bytes);
        return SourceFile::load(path());
    }

    QTemporaryDir m_folder;
};

QTEST_GUILESS_MAIN(SourceFileTest)
#include "source_file_test.moc"
