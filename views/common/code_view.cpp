#include "views/common/code_view.h"

#include <KSyntaxHighlighting/Definition>
#include <KSyntaxHighlighting/Repository>
#include <KSyntaxHighlighting/SyntaxHighlighter>
#include <KSyntaxHighlighting/Theme>
#include <QApplication>
#include <QPainter>
#include <QScrollBar>
#include <QTextBlock>

namespace heddle {
namespace {

constexpr int marginPadding = 7;
constexpr int marginMarkWidth = 3;

KSyntaxHighlighting::Repository& repository() {
    static KSyntaxHighlighting::Repository definitions;
    return definitions;
}

} // namespace

CodeView::CodeView()
    : m_highlighter(new KSyntaxHighlighting::SyntaxHighlighter(document())), m_margin(new QWidget(this)) {
    setFont(codeFont());
    setLineWrapMode(NoWrap);
    setTabStopDistance(4 * QFontMetricsF(font()).horizontalAdvance(' '));
    m_highlighter->setTheme(repository().themeForPalette(QApplication::palette()));
    m_margin->installEventFilter(this);
    connect(this, &CodeView::blockCountChanged, this, &CodeView::placeMargin);
    connect(this, &CodeView::updateRequest, m_margin, qOverload<>(&QWidget::update));
}

void CodeView::setLanguage(const QString& name) {
    m_highlighter->setDefinition(repository().definitionForName(name));
}

void CodeView::setMarks(Layer layer, const Marks& marks) {
    m_marks[layer] = marks;
    Marks all;
    for (const auto& entry : m_marks) all += entry.second;
    setExtraSelections(all);
}

CodeView::Marks CodeView::marks(Layer layer) const {
    return m_marks.contains(layer) ? m_marks.at(layer) : Marks();
}

QTextEdit::ExtraSelection CodeView::lineMark(int line, const QColor& color) const {
    QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(line)), {}};
    mark.format.setBackground(color);
    mark.format.setProperty(QTextFormat::FullWidthSelection, true);
    return mark;
}

void CodeView::setMarginMarks(std::map<int, Tone> lines) {
    m_marginMarks = std::move(lines);
    m_margin->update();
}

void CodeView::reveal(int line) {
    // Without wrapping, the scroll bar counts lines.
    QScrollBar* bar = verticalScrollBar();
    if (line < bar->value() || line >= bar->value() + bar->pageStep())
        bar->setValue(line - bar->pageStep() / 3);
}

void CodeView::resizeEvent(QResizeEvent* event) {
    QPlainTextEdit::resizeEvent(event);
    placeMargin();
}

bool CodeView::eventFilter(QObject* watched, QEvent* event) {
    if (watched == m_margin && event->type() == QEvent::Paint) paintMargin();
    return QPlainTextEdit::eventFilter(watched, event);
}

void CodeView::placeMargin() {
    const int width =
        fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 99))) + 2 * marginPadding;
    setViewportMargins(width, 0, 0, 0);
    m_margin->setGeometry(QRect(contentsRect().topLeft(), QSize(width, contentsRect().height())));
}

void CodeView::paintMargin() {
    QPainter painter(m_margin);
    painter.fillRect(m_margin->rect(), palette().alternateBase());
    for (QTextBlock block = firstVisibleBlock(); block.isValid(); block = block.next()) {
        const QRectF line = blockBoundingGeometry(block).translated(contentOffset());
        if (line.top() > m_margin->height()) break;
        const auto mark = m_marginMarks.find(block.blockNumber());
        const bool marked = mark != m_marginMarks.end();
        const QColor color = colorOf(marked ? mark->second : Tone::Muted);
        if (marked) painter.fillRect(QRectF(0, line.top(), marginMarkWidth, fontMetrics().height()), color);
        painter.setPen(color);
        painter.drawText(QRectF(0, line.top(), m_margin->width() - marginPadding, fontMetrics().height()),
                         Qt::AlignRight, QString::number(block.blockNumber() + 1));
    }
}

} // namespace heddle
