#pragma once

#include "views/common/explanation.h"

#include <QWidget>
#include <optional>

class QLabel;
class QPushButton;
class QToolButton;

namespace heddle {

/// The one place where reasons appear. It holds a standing explanation, such as the current step's, which
/// a passing one, such as a refusal, covers until it is dismissed.
class ExplanationBar : public QWidget {
    Q_OBJECT
public:
    ExplanationBar();

    void setStanding(const Explanation& explanation);
    void showPassing(const Explanation& explanation);
    void dismiss();

    const Explanation& shown() const { return m_passing ? *m_passing : m_standing; }

signals:
    void stepsRequested(const QStringList& steps);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    Explanation m_standing;
    std::optional<Explanation> m_passing;
    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_action;
    QToolButton* m_dismiss;
};

} // namespace heddle
