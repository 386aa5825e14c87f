#include "app/ide/samples.h"

#include "base/diagnostic.h"

#include <QDir>
#include <QRegularExpression>

namespace heddle {

QStringList sampleNames() { return QDir(":/samples").entryList(QDir::Files, QDir::Name); }

QByteArray sampleBytes(const QString& name) {
    QFile file(":/samples/" + name);
    if (!file.open(QIODevice::ReadOnly))
        throw Error(Problem::InvalidInput, "there is no sample " + name.toStdString());
    return file.readAll();
}

QString sampleDescription(const QString& name) {
    static const QRegularExpression commentMarks(R"(^/[/*]|\*/$)");
    return QString::fromUtf8(sampleBytes(name)).section('\n', 0, 0).remove(commentMarks).trimmed();
}

} // namespace heddle
