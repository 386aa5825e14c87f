#include "views/editor/source_pane.h"

#include "views/common/widgets.h"

namespace heddle {

SourcePane::SourcePane() {
    stack(this, {m_editor});
    connect(m_editor, &SourceEditor::cursorPositionChanged, this, [this] {
        if (m_inStep)
            emit selected(
                selectAt(*snapshot(), m_editor->cursorOffset(), m_editor->textCursor().blockNumber() + 1));
    });
}

void SourcePane::refresh() {
    // A kernel may lie pages down. Go there when it is first shown, but not under someone who is typing.
    const bool newEntry = std::exchange(m_entry, snapshot()->entry) != snapshot()->entry;
    const std::vector<GraphNode>& nests = snapshot()->graph.nodes;
    if (newEntry && !nests.empty() && m_editor->textCursor().atStart())
        m_editor->reveal(nests.front().where.line - 1);
}

void SourcePane::setInStep(bool inStep) {
    m_inStep = inStep;
    if (!inStep) m_editor->highlight({});
}

void SourcePane::showSelection(const Selection& selection) {
    if (m_inStep) m_editor->highlight(selection.spans);
}

} // namespace heddle
