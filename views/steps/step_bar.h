#pragma once

#include <QWidget>

class QLabel;
class QSlider;

namespace heddle {

/// Walks through the recipe: a slider, and actions for the first, previous, next and last position.
class StepBar : public QWidget {
    Q_OBJECT
public:
    StepBar();
    void showPosition(int position, int stepCount);

signals:
    void positionChosen(int position);

private:
    void updateControls();

    QSlider* m_slider;
    QLabel* m_count;
    QList<QAction*> m_backwards;
    QList<QAction*> m_forwards;
};

} // namespace heddle
