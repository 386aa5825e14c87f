#pragma once

#include "recipe/recipe.h"

#include <QDialog>

namespace heddle {

/// Asks for the numbers of a step such as `tile S0.i=32 S0.j=32`.
class StepForm : public QDialog {
    Q_OBJECT
public:
    StepForm(Step step, const QString& help, QWidget* parent);

    static bool hasNumbers(const Step& step);

    /// As a recipe line.
    QString step() const;

private:
    Step m_step;
};

} // namespace heddle
