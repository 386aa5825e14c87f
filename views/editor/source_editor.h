#pragma once

#include "views/common/code_view.h"

namespace heddle {

/// The editor for the user's program. It translates between its characters and the compiler's bytes.
class SourceEditor : public CodeView {
    Q_OBJECT
public:
    SourceEditor();

    /// Exactly what was loaded or typed, where `toPlainText` would replace no-break spaces.
    QString text() const;

    /// The cursor's place in the UTF-8 form of `text`.
    std::uint32_t cursorOffset() const;

    /// Underlines these problems, which must all be about this text.
    void setProblems(std::vector<Diagnostic> problems);

    void highlight(const std::vector<Span>& spans);
    void goTo(const Span& span);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QTextCursor cursorOver(const Span& span) const;
    QTextCursor squiggleUnder(const Span& span) const;
    void breakLine();

    std::vector<Diagnostic> m_problems;
};

} // namespace heddle
