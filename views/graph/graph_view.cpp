#include "views/graph/graph_view.h"

#include "views/common/look.h"

#include <QScrollBar>
#include <QWheelEvent>
#include <cmath>

namespace heddle {
namespace {

// Scrolling down is less of a bother than scrolling sideways.
constexpr double smallestZoomForWidth = 0.66;
constexpr double smallestZoomForHeight = 0.78;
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
    // Always leave room for a scroll bar, or it would come and go with each change of zoom.
    const QSizeF room = maximumViewportSize() - QSize(verticalScrollBar()->sizeHint().width() + 2, 2);
    const double toWidth = std::max(room.width() / sceneRect().width(), smallestZoomForWidth);
    const double toHeight = std::max(room.height() / sceneRect().height(), smallestZoomForHeight);
    setZoom(std::min({toWidth, toHeight, largestFittedZoom}));
}

void GraphView::showAll() {
    m_fitted = false;
    fitInView(sceneRect(), Qt::KeepAspectRatio);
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

void GraphView::mousePressEvent(QMouseEvent* event) {
    // So that a click on what is selected already announces it again.
    if (event->button() == Qt::LeftButton && itemAt(event->pos())) scene()->clearSelection();
    QGraphicsView::mousePressEvent(event);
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
