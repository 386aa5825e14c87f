#include "views/graph/graph_view.h"

#include "views/common/look.h"

#include <QWheelEvent>
#include <cmath>

namespace heddle {
namespace {

constexpr double smallestReadableZoom = 0.62;
constexpr double largestFittedZoom = 1.15;

} // namespace

GraphView::GraphView() {
    setScene(new QGraphicsScene(this));
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing | QPainter::SmoothPixmapTransform);
    setDragMode(ScrollHandDrag);
    setTransformationAnchor(AnchorUnderMouse);
}

void GraphView::frameScene() {
    setSceneRect(scene()->itemsBoundingRect().adjusted(-4, -4, 4, 4));
    if (m_fitted) fitToView();
}

void GraphView::fitToView() {
    m_fitted = true;
    if (sceneRect().isEmpty()) return;
    // The size without scroll bars, which would otherwise come and go with each change of zoom.
    const QSizeF room = maximumViewportSize() - QSize(4, 4);
    const double zoom = std::min(room.width() / sceneRect().width(), room.height() / sceneRect().height());
    setZoom(std::clamp(zoom, smallestReadableZoom, largestFittedZoom));
}

void GraphView::setPlaceholder(const QString& text) {
    m_placeholder = text;
    viewport()->update();
}

void GraphView::setZoom(double zoom) { setTransform(QTransform::fromScale(zoom, zoom)); }

void GraphView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (m_fitted) fitToView();
}

void GraphView::wheelEvent(QWheelEvent* event) {
    if (!event->modifiers().testFlag(Qt::ControlModifier)) {
        QGraphicsView::wheelEvent(event);
        return;
    }
    m_fitted = false;
    const double notches = event->angleDelta().y() / 120.0;
    setZoom(std::clamp(transform().m11() * std::pow(1.15, notches), 0.05, 4.0));
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) { emit doubleClicked(event->pos()); }

void GraphView::paintEvent(QPaintEvent* event) {
    QGraphicsView::paintEvent(event);
    if (!scene()->items().empty()) return;
    QPainter painter(viewport());
    painter.setPen(colorOf(Tone::Muted));
    painter.drawText(viewport()->rect(), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
}

} // namespace heddle
