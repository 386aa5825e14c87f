#pragma once

#include "views/common/explanation.h"
#include "views/common/selection.h"

#include <QWidget>
#include <memory>

namespace heddle {

using SnapshotPtr = std::shared_ptr<const Snapshot>;

/// A view of the snapshot. Panes know nothing of each other or of the document: they only signal.
class Pane : public QWidget {
    Q_OBJECT
public:
    /// Never null; an empty snapshot stands for "nothing compiled yet".
    void setSnapshot(SnapshotPtr snapshot) {
        m_snapshot = std::move(snapshot);
        refresh();
    }

    /// Marks the counterparts of what is selected, here or in another pane. Emits nothing.
    virtual void showSelection(const Selection& selection) = 0;

signals:
    void selected(const heddle::Selection& selection);
    void explained(const heddle::Explanation& explanation);
    void stepsRequested(const QStringList& steps);

protected:
    const SnapshotPtr& snapshot() const { return m_snapshot; }
    virtual void refresh() = 0;

private:
    SnapshotPtr m_snapshot = std::make_shared<const Snapshot>();
};

} // namespace heddle
