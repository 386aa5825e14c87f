#include "views/schedule/step_form.h"

#include "views/common/look.h"
#include "views/common/text.h"
#include "views/common/widgets.h"

#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace heddle {
namespace {

std::optional<int> numberIn(const Argument& argument) {
    bool isNumber = false;
    const int number = toQt(argument.value).toInt(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

} // namespace

StepForm::StepForm(Step step, const QString& help, QWidget* parent)
    : QDialog(parent), m_step(std::move(step)) {
    setWindowTitle(toQt(m_step.name));
    setAttribute(Qt::WA_DeleteOnClose);
    setMinimumWidth(320);
    auto* form = new QFormLayout(this);
    QLabel* description = makeCaption();
    description->setText(help);
    description->setContentsMargins({});
    form->addRow(description);

    QLabel* preview = makeCaption();
    preview->setFont(codeFont());
    preview->setContentsMargins({});
    preview->setText(this->step());
    for (Argument& argument : m_step.arguments) {
        const std::optional<int> number = numberIn(argument);
        if (!number) continue;
        auto* field = new QSpinBox;
        // Which numbers make sense is for the step to say, with its reason.
        field->setRange(std::numeric_limits<int>::min(), std::numeric_limits<int>::max());
        field->setValue(*number);
        form->addRow(asMenuText(toQt(argument.name)), field);
        connect(field, &QSpinBox::valueChanged, this, [this, &argument, preview](int value) {
            argument.value = std::to_string(value);
            preview->setText(this->step());
        });
    }
    form->addRow(preview);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->button(QDialogButtonBox::Ok)->setText(tr("Apply"));
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    if (auto* first = findChild<QSpinBox*>()) {
        first->setFocus();
        first->selectAll();
    }
}

bool StepForm::hasNumbers(const Step& step) {
    return std::ranges::any_of(step.arguments,
                               [](const Argument& argument) { return numberIn(argument).has_value(); });
}

QString StepForm::step() const { return toQt(toText(m_step)); }

} // namespace heddle
