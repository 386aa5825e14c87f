#pragma once

#include "recipe/decision.h"

#include <QColor>
#include <QFont>
#include <QIcon>

namespace heddle {

/// What a colour means. Each tone has an icon too, so that colour never speaks alone.
enum class Tone { Neutral, Good, Possible, Warning, Bad, Muted };

Tone toneOf(Verdict verdict);
Tone toneOf(const Diagnostic& diagnostic);

/// Readable on the application's palette, be it light or dark.
QColor colorOf(Tone tone);

/// A faint wash of the tone, to go behind text.
QColor tintOf(Tone tone);

QIcon iconOf(Tone tone);

/// A drawing from resources/icons, in the colour of a tone.
QIcon namedIcon(const QString& name, Tone tone = Tone::Neutral);

QFont codeFont();

} // namespace heddle
