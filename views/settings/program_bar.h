#pragma once

#include "snapshot/snapshot.h"
#include "views/common/explanation.h"
#include "views/settings/assignments.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace heddle {

/// Chooses the function, the target and the sizes.
class ProgramBar : public QWidget {
    Q_OBJECT
public:
    ProgramBar();

    void showEntries(const std::vector<std::string>& entries, const std::string& chosen);
    void showDefaultSizes(const std::vector<Size>& sizes);
    void showTarget(Target target);
    void showSizes(const Assignments& sizes);
    void setHasGpu(bool hasGpu);

    /// Announces sizes that were typed but not yet confirmed. Returns false if they cannot be read.
    bool commitSizes();

signals:
    void entryChosen(const QString& entry);
    void targetChosen(heddle::Target target);
    void sizesChosen(const heddle::Assignments& sizes);
    void explained(const heddle::Explanation& explanation);

private:
    QComboBox* m_entry;
    QComboBox* m_target;
    QLineEdit* m_sizes;
};

} // namespace heddle
