#include "views/editor/source_editor.h"

#include "views/common/text.h"

#include <QRegularExpression>
#include <QTextBlock>
#include <QToolTip>

namespace heddle {
namespace {

constexpr int indentWidth = 4;

} // namespace

SourceEditor::SourceEditor() {
    setAccessibleName(tr("Source"));
    setLanguage("C");
    connect(this, &SourceEditor::cursorPositionChanged, this, [this] {
        setMarks(Layer::CurrentLine, {lineMark(textCursor().blockNumber(), tintOf(Tone::Neutral))});
    });
}

QString SourceEditor::text() const {
    return document()->toRawText().replace(QChar::ParagraphSeparator, '\n');
}

std::uint32_t SourceEditor::cursorOffset() const {
    return text().left(textCursor().position()).toUtf8().size();
}

void SourceEditor::setProblems(std::vector<Diagnostic> problems) {
    m_problems = std::move(problems);
    Marks squiggles;
    std::map<int, Tone> lines;
    for (const Diagnostic& problem : m_problems) {
        QTextEdit::ExtraSelection squiggle{squiggleUnder(problem.where), {}};
        squiggle.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        squiggle.format.setUnderlineColor(colorOf(toneOf(problem)));
        squiggle.format.setBackground(tintOf(toneOf(problem)));
        squiggles.append(squiggle);
        Tone& worst = lines[document()->findBlock(squiggle.cursor.selectionStart()).blockNumber()];
        worst = std::max(worst, toneOf(problem));
    }
    setMarks(Layer::Problems, squiggles);
    setMarginMarks(std::move(lines));
}

void SourceEditor::highlight(const std::vector<Span>& spans) {
    Marks highlights;
    for (const Span& span : spans) {
        if (span.line == 0) continue;
        highlights.append({cursorOver(span), {}});
        highlights.back().format.setBackground(tintOf(Tone::Possible));
    }
    setMarks(Layer::Linked, highlights);
    if (!highlights.empty() && !hasFocus())
        reveal(document()->findBlock(highlights.front().cursor.selectionStart()).blockNumber());
}

void SourceEditor::goTo(const Span& span) {
    QTextCursor cursor = cursorOver(span);
    cursor.setPosition(cursor.selectionStart());
    setTextCursor(cursor);
    setFocus();
}

QTextCursor SourceEditor::cursorOver(const Span& span) const {
    QTextCursor cursor(document());
    if (span.end == 0) { // Only the line is known.
        cursor.movePosition(QTextCursor::NextBlock, QTextCursor::MoveAnchor, span.line - 1);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        return cursor;
    }
    const QByteArray bytes = text().toUtf8();
    const auto positionOf = [&](std::uint32_t offset) {
        return int(QString::fromUtf8(bytes.left(offset)).size());
    };
    cursor.setPosition(positionOf(span.begin));
    cursor.setPosition(positionOf(span.end), QTextCursor::KeepAnchor);
    return cursor;
}

QTextCursor SourceEditor::squiggleUnder(const Span& span) const {
    QTextCursor cursor = cursorOver(span);
    const QTextBlock line = document()->findBlock(cursor.selectionStart());
    if (!line.contains(cursor.selectionEnd())) // A whole function in red would be unreadable.
        cursor.setPosition(line.position() + line.length() - 1, QTextCursor::KeepAnchor);
    // A missing ';' is reported between two characters or on the line break, where nothing would show.
    if (cursor.selectedText().trimmed().isEmpty()) {
        cursor.setPosition(cursor.selectionStart());
        cursor.movePosition(cursor.atBlockEnd() ? QTextCursor::PreviousCharacter : QTextCursor::NextCharacter,
                            QTextCursor::KeepAnchor);
    }
    return cursor;
}

void SourceEditor::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        breakLine();
    else if (event->key() == Qt::Key_Tab && !textCursor().hasSelection())
        insertPlainText(QString(indentWidth - textCursor().positionInBlock() % indentWidth, ' '));
    else
        CodeView::keyPressEvent(event);
}

void SourceEditor::breakLine() {
    static const QRegularExpression indentation("^[ \t]*");
    const QString before = textCursor().block().text().left(textCursor().positionInBlock());
    const QString deeper(before.trimmed().endsWith('{') ? indentWidth : 0, ' ');
    insertPlainText('\n' + indentation.match(before).captured() + deeper);
    ensureCursorVisible();
}

bool SourceEditor::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return CodeView::viewportEvent(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    const int position = cursorForPosition(help->pos()).position();
    const Marks squiggles = marks(Layer::Problems);
    QStringList messages;
    for (int i = 0; i < squiggles.size(); ++i)
        if (squiggles[i].cursor.selectionStart() <= position &&
            position <= squiggles[i].cursor.selectionEnd())
            messages.append(toQt(m_problems[i].message));
    QToolTip::showText(help->globalPos(), asRichText(messages.join('\n')), this);
    return true;
}

} // namespace heddle
