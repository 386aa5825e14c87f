#pragma once

#include <QGraphicsView>

namespace heddle {

/// A scene that fits itself to the view until the user zooms with Ctrl and the wheel. Dragging pans.
class GraphView : public QGraphicsView {
    Q_OBJECT
public:
    GraphView();

    /// Call after the scene's items have changed.
    void frameScene();

    /// Shows as much as stays readable, from now on.
    void fitToView();

    /// Shows everything, however small.
    void showAll();

    /// Shown while the scene is empty.
    void setPlaceholder(const QString& text);

signals:
    void doubleClicked(const QPoint& position);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void setZoom(double zoom);

    QString m_placeholder;
    bool m_fitted = true;
};

} // namespace heddle
