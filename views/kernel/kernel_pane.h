#pragma once

#include "snapshot/request.h"
#include "views/common/code_view.h"
#include "views/common/pane.h"

class QLabel;
class QTabBar;

namespace heddle {

/// The generated code. C and CUDA come with the snapshot; the other forms are asked for when they show.
class KernelPane : public Pane {
    Q_OBJECT
public:
    KernelPane();

    void showSelection(const Selection& selection) override;

    /// Answers `listingWanted`.
    void showListing(Form form, const Listing& listing);

signals:
    void listingWanted(heddle::Form form);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh() override;
    void offerFormsOf(Target target);
    Form currentForm() const;
    void showCurrentForm();
    void markChangesSince(const QString& before);

    QTabBar* m_tabs;
    CodeView* m_code = new CodeView;
    QLabel* m_summary;
    Target m_target = Target::Cpu;
    std::optional<Form> m_shownForm;
    std::vector<std::string> m_origins;
    Selection m_selection;
    bool m_behind = false; ///< A snapshot came while the pane was hidden.
};

} // namespace heddle
