#pragma once

#include <QString>

namespace heddle {

/// Replaces a file whole or not at all. Throws `Error`.
void writeAtomically(const QString& path, const QByteArray& bytes);

/// A source file as the editor sees it, and what it takes to write it back as it was.
class SourceFile {
public:
    /// Throws `Error` if the file cannot be read or is not text.
    static SourceFile load(const QString& path);

    /// A sample has a name but no place on disk, until it is saved.
    static SourceFile sample(const QString& name);

    const QString& path() const { return m_path; }

    /// As last loaded or saved, with `\n` for every line end and without a byte order mark.
    const QString& text() const { return m_text; }

    /// False for a sample, and where writing would change bytes that the user never touched: the file is
    /// not UTF-8, or mixes kinds of line end.
    bool canSaveInPlace() const { return m_onDisk && !wouldBeDamaged(); }
    bool wouldBeDamaged() const { return encode(m_text) != m_bytes; }

    /// Whether another program has written the file since it was loaded or saved.
    bool changedOnDisk() const;

    /// Throws `Error` if that fails or would damage the original, and then changes nothing.
    void saveAs(const QString& path, const QString& text);

private:
    SourceFile(QString path, QByteArray bytes, bool onDisk);
    QByteArray encode(QString text) const;

    QString m_path;
    QByteArray m_bytes;
    QString m_text;
    bool m_onDisk;
};

} // namespace heddle
