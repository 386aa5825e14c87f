#include "views/steps/explanation_bar.h"

#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

namespace heddle {
namespace {

/// A crash report can run to pages. The tool tip has the rest.
constexpr int longestText = 480;

} // namespace

ExplanationBar::ExplanationBar()
    : m_icon(new QLabel), m_text(makeCaption()), m_action(new QPushButton), m_dismiss(new QToolButton) {
    m_text->setTextFormat(Qt::RichText);
    m_text->setContentsMargins({});
    m_text->setMinimumHeight(2 * fontMetrics().lineSpacing() + 2); // So that the panes below keep still.
    m_dismiss->setIcon(namedIcon("close", Tone::Muted));
    m_dismiss->setAutoRaise(true);
    m_dismiss->setToolTip(tr("Dismiss"));
    m_dismiss->setAccessibleName(tr("Dismiss"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(8, 2, 4, 2);
    layout->addWidget(m_icon);
    layout->addWidget(m_text, 1);
    layout->addWidget(m_action);
    layout->addWidget(m_dismiss);

    connect(m_action, &QPushButton::clicked, this,
            [this] { emit stepsRequested(QStringList(shown().action)); });
    connect(m_dismiss, &QToolButton::clicked, this, &ExplanationBar::dismiss);
    refresh();
}

void ExplanationBar::setStanding(const Explanation& explanation) {
    m_standing = explanation;
    refresh();
}

void ExplanationBar::showPassing(const Explanation& explanation) {
    m_passing = explanation;
    refresh();
}

void ExplanationBar::dismiss() {
    m_passing.reset();
    refresh();
}

void ExplanationBar::refresh() {
    const Explanation& explanation = shown();
    QString text = explanation.text.simplified();
    if (text.size() > longestText) text = text.left(longestText) + "…";
    const QString title =
        explanation.title.isEmpty() ? "" : "<b>" + explanation.title.toHtmlEscaped() + "</b>&nbsp;&nbsp; ";
    m_icon->setPixmap(iconOf(explanation.tone).pixmap(16));
    m_text->setText(title + text.toHtmlEscaped());
    m_text->setToolTip(asRichText(explanation.text));
    m_action->setText(explanation.actionLabel);
    m_action->setToolTip(asRichText(explanation.action.join('\n')));
    m_action->setVisible(!explanation.action.empty());
    m_dismiss->setVisible(m_passing.has_value());
    update();
}

void ExplanationBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const QColor& fill : {palette().base().color(), tintOf(shown().tone)}) {
        painter.setBrush(fill);
        painter.drawRoundedRect(rect(), 4, 4);
    }
}

} // namespace heddle
