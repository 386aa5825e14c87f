#pragma once

#include "views/common/pane.h"
#include "views/editor/source_editor.h"

namespace heddle {

/// Links the editor to the other panes, for as long as the snapshot's spans fit its text.
class SourcePane : public Pane {
    Q_OBJECT
public:
    SourcePane();

    SourceEditor* editor() const { return m_editor; }

    /// Says whether the snapshot was made from the text that the editor holds now.
    void setInStep(bool inStep);

    void showSelection(const Selection& selection) override;

private:
    void refresh() override;

    SourceEditor* m_editor = new SourceEditor;
    std::string m_entry;
    bool m_inStep = false;
};

} // namespace heddle
