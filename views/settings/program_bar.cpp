#include "views/settings/program_bar.h"

#include "views/common/text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>

namespace heddle {

ProgramBar::ProgramBar() : m_entry(new QComboBox), m_target(new QComboBox), m_sizes(new QLineEdit) {
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(4, 0, 4, 0);
    const auto addField = [&](const QString& name, QWidget* field, const QString& help) {
        field->setAccessibleName(name);
        field->setToolTip(asRichText(help));
        layout->addWidget(new QLabel(name));
        layout->addWidget(field);
    };
    addField(tr("Entry"), m_entry, tr("The function to optimise."));
    addField(tr("Target"), m_target,
             tr("Without a GPU, CUDA runs on an emulator that checks it but gives no time."));
    addField(
        tr("Sizes"), m_sizes,
        tr("Values for the entry's scalar parameters, such as n=1024 m=512. With any, inputs are generated "
           "instead of captured from main."));
    m_entry->setMinimumContentsLength(11);
    m_entry->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->addItems({tr("CPU"), tr("CUDA")}); // In the order of `Target`.
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToContents);

    connect(m_entry, &QComboBox::textActivated, this, &ProgramBar::entryChosen);
    connect(m_target, &QComboBox::activated, this,
            [this](int index) { emit targetChosen(static_cast<Target>(index)); });
    connect(m_sizes, &QLineEdit::editingFinished, this, &ProgramBar::commitSizes);
}

void ProgramBar::showEntries(const std::vector<std::string>& entries, const std::string& chosen) {
    m_entry->clear();
    m_entry->addItems(toQt(entries));
    m_entry->setCurrentIndex(m_entry->findText(toQt(chosen)));
}

void ProgramBar::showDefaultSizes(const std::vector<Size>& sizes) {
    QStringList words;
    for (const Size& size : sizes) words.append(toQt(size.name) + '=' + QString::number(size.value));
    m_sizes->setPlaceholderText(words.join(' '));
}

void ProgramBar::showTarget(Target target) { m_target->setCurrentIndex(static_cast<int>(target)); }

void ProgramBar::showSizes(const Assignments& sizes) { m_sizes->setText(toWords(sizes).join(' ')); }

void ProgramBar::setHasGpu(bool hasGpu) {
    m_target->setItemText(static_cast<int>(Target::Cuda), hasGpu ? tr("CUDA (GPU)") : tr("CUDA (emulator)"));
}

bool ProgramBar::commitSizes() {
    try {
        emit sizesChosen(parseAssignments(m_sizes->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts)));
        return true;
    } catch (const Error& error) {
        emit explained({Tone::Bad, tr("The sizes are unchanged."), toQt(error.what())});
        return false;
    }
}

} // namespace heddle
