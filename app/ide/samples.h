#pragma once

#include <QStringList>

namespace heddle {

/// The sample that the window opens when it is given no file.
inline constexpr auto firstSample = "pipeline.c";

/// The file names of the samples that are built into the program.
QStringList sampleNames();

/// Throws `Error` if there is no such sample.
QByteArray sampleBytes(const QString& name);

/// The comment on the sample's first line.
QString sampleDescription(const QString& name);

} // namespace heddle
