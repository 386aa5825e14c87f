#include "views/steps/step_bar.h"

#include "views/common/look.h"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QSlider>
#include <QToolButton>

namespace heddle {

StepBar::StepBar() : m_slider(new QSlider(Qt::Horizontal)), m_count(new QLabel) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    const auto addButton = [&](const QString& icon, const QString& text, const QKeySequence& keys,
                               QSlider::SliderAction move) {
        QAction* action = addAction(namedIcon(icon), text, keys);
        action->setToolTip(QString("%1 (%2)").arg(text, keys.toString(QKeySequence::NativeText)));
        connect(action, &QAction::triggered, this, [this, move] { m_slider->triggerAction(move); });
        auto* button = new QToolButton;
        button->setDefaultAction(action);
        button->setAutoRaise(true);
        layout->addWidget(button);
        return action;
    };
    m_backwards.append(
        addButton("first", tr("Before the First Step"), Qt::SHIFT | Qt::Key_F7, QSlider::SliderToMinimum));
    m_backwards.append(addButton("previous", tr("Previous Step"), Qt::Key_F7, QSlider::SliderSingleStepSub));
    layout->addWidget(m_slider, 1);
    m_forwards.append(addButton("next", tr("Next Step"), Qt::Key_F8, QSlider::SliderSingleStepAdd));
    m_forwards.append(
        addButton("last", tr("After the Last Step"), Qt::SHIFT | Qt::Key_F8, QSlider::SliderToMaximum));
    layout->addWidget(m_count);

    m_slider->setAccessibleName(tr("Steps applied"));
    m_slider->setTickPosition(QSlider::TicksBelow);
    m_slider->setTickInterval(1);
    m_slider->setPageStep(1);
    m_count->setAlignment(Qt::AlignCenter);
    m_count->setMinimumWidth(fontMetrics().horizontalAdvance(tr("Step %1 of %2").arg(88).arg(88)) + 8);
    connect(m_slider, &QSlider::valueChanged, this, [this](int position) {
        updateControls();
        emit positionChosen(position);
    });
    showPosition(0, 0);
}

void StepBar::showPosition(int position, int stepCount) {
    const QSignalBlocker quiet(m_slider);
    m_slider->setRange(0, stepCount);
    m_slider->setValue(position);
    updateControls();
}

void StepBar::updateControls() {
    const int position = m_slider->value();
    const int stepCount = m_slider->maximum();
    m_count->setText(stepCount == 0 ? tr("No steps") : tr("Step %1 of %2").arg(position).arg(stepCount));
    m_slider->setEnabled(stepCount > 0);
    for (QAction* action : m_backwards) action->setEnabled(position > 0);
    for (QAction* action : m_forwards) action->setEnabled(position < stepCount);
}

} // namespace heddle
