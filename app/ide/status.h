#pragma once

#include "app/ide/document.h"

namespace heddle {

/// What to say while nothing more pressing is being said: why the program does not compile, or else what
/// the last step shown did and why.
Explanation standingExplanation(const Document& document);

/// A few words on the document, for the status bar.
QString statusOf(const Document& document);

} // namespace heddle
