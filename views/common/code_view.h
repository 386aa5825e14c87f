#pragma once

#include "views/common/look.h"

#include <QPlainTextEdit>
#include <map>

namespace KSyntaxHighlighting { // NOLINT(readability-identifier-naming)
class SyntaxHighlighter;
}

namespace heddle {

/// Highlighted code with line numbers.
class CodeView : public QPlainTextEdit {
    Q_OBJECT
public:
    /// Marks of a later layer are drawn over those of an earlier one.
    enum class Layer { CurrentLine, Changed, Linked, Problems };
    using Marks = QList<QTextEdit::ExtraSelection>;

    CodeView();

    /// Takes the name of a KSyntaxHighlighting definition.
    void setLanguage(const QString& name);

    void setMarks(Layer layer, const Marks& marks);
    Marks marks(Layer layer) const;

    /// A wash of colour across a whole line. Lines count from 0.
    QTextEdit::ExtraSelection lineMark(int line, const QColor& color) const;

    /// Colours the margin beside these lines.
    void setMarginMarks(std::map<int, Tone> lines);

    /// Scrolls a line into view, without moving the cursor.
    void reveal(int line);

protected:
    void resizeEvent(QResizeEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void placeMargin();
    void paintMargin();

    KSyntaxHighlighting::SyntaxHighlighter* m_highlighter;
    QWidget* m_margin;
    std::map<Layer, Marks> m_marks;
    std::map<int, Tone> m_marginMarks;
};

} // namespace heddle
