#include "app/ide/source_file.h"

#include "app/ide/samples.h"
#include "base/diagnostic.h"
#include "base/files.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSaveFile>

namespace heddle {
namespace {

constexpr QByteArrayView byteOrderMark = "\xEF\xBB\xBF";

Error fileError(const QString& path, const QString& message) {
    return {Problem::InvalidInput, message.toStdString(), {}, path.toStdString()};
}

} // namespace

void writeAtomically(const QString& path, const QByteArray& bytes) {
    QSaveFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size() || !file.commit())
        throw fileError(path, "cannot write the file: " + file.errorString());
}

SourceFile::SourceFile(QString path, QByteArray bytes, bool onDisk)
    : m_path(std::move(path)), m_bytes(std::move(bytes)), m_onDisk(onDisk) {
    // All that QTextDocument takes for the end of a line.
    static const QRegularExpression lineEnd(R"(\r\n?|[\x{2029}\x{FDD0}\x{FDD1}])");
    m_text = QString::fromUtf8(m_bytes).replace(lineEnd, "\n"); // fromUtf8 drops a byte order mark.
}

SourceFile SourceFile::load(const QString& path) {
    const QByteArray bytes = QByteArray::fromStdString(readFile(path.toStdString()));
    if (bytes.contains('\0'))
        throw fileError(path, "this is not a text file, or it is UTF-16; Heddle reads UTF-8");
    return {QFileInfo(path).absoluteFilePath(), bytes, true};
}

SourceFile SourceFile::sample(const QString& name) { return {name, sampleBytes(name), false}; }

QByteArray SourceFile::encode(QString text) const {
    if (m_bytes.contains("\r\n")) text.replace('\n', "\r\n");
    return text.toUtf8().prepend(m_bytes.startsWith(byteOrderMark) ? byteOrderMark : QByteArrayView());
}

bool SourceFile::changedOnDisk() const {
    QFile file(m_path);
    return m_onDisk && file.open(QIODevice::ReadOnly) && file.read(m_bytes.size() + 1) != m_bytes;
}

void SourceFile::saveAs(const QString& path, const QString& text) {
    if (wouldBeDamaged() && QFileInfo(path) == QFileInfo(m_path))
        throw fileError(path,
                        "the file is not UTF-8 or mixes kinds of line end, so saving would change parts "
                        "that you have not edited; save it under another name");
    const QByteArray bytes = encode(text);
    writeAtomically(path, bytes);
    m_path = QFileInfo(path).absoluteFilePath();
    m_bytes = bytes;
    m_text = text;
    m_onDisk = true;
}

} // namespace heddle
