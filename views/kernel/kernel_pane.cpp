#include "views/kernel/kernel_pane.h"

#include "views/common/text.h"
#include "views/common/widgets.h"
#include "views/kernel/changed_lines.h"

#include <QLabel>
#include <QScrollBar>
#include <QTabBar>

namespace heddle {
namespace {

struct Tab {
    Form form;
    const char* title;
    const char* language;
    bool needsCuda;
};

constexpr std::array tabs{
    Tab{Form::Cuda, "CUDA", "Heddle CUDA", true},
    Tab{Form::Ptx, "PTX", "Heddle PTX", true},
    Tab{Form::C, "C", "C", false},
    Tab{Form::Llvm, "LLVM IR", "LLVM", false},
    Tab{Form::Assembly, "Assembly", "GNU Assembler", false},
};

int tabOf(Form form) { return static_cast<int>(std::ranges::find(tabs, form, &Tab::form) - tabs.begin()); }

} // namespace

KernelPane::KernelPane() : m_tabs(new QTabBar), m_summary(makeCaption()) {
    for (const Tab& tab : tabs) m_tabs->addTab(tab.title);
    m_tabs->setAccessibleName(tr("Form"));
    m_tabs->setDocumentMode(true);
    m_tabs->setExpanding(false);
    m_code->setAccessibleName(tr("Generated code"));
    m_code->setReadOnly(true);
    m_code->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    stack(this, {m_tabs, m_code, m_summary});
    offerFormsOf(m_target);

    connect(m_tabs, &QTabBar::currentChanged, this, &KernelPane::showCurrentForm);
    connect(m_code, &CodeView::cursorPositionChanged, this, [this] {
        const std::size_t line = m_code->textCursor().blockNumber();
        if (line < m_origins.size()) emit selected(selectSubject(*snapshot(), m_origins[line]));
    });
}

void KernelPane::refresh() {
    if (snapshot()->target != m_target) offerFormsOf(snapshot()->target);
    showCurrentForm();
}

void KernelPane::showEvent(QShowEvent* /*event*/) {
    if (m_behind) showCurrentForm();
}

void KernelPane::offerFormsOf(Target target) {
    m_target = target;
    m_shownForm.reset();
    const QSignalBlocker quiet(m_tabs);
    for (const Tab& tab : tabs) {
        const bool available = target == Target::Cuda || !tab.needsCuda;
        m_tabs->setTabEnabled(tabOf(tab.form), available);
        m_tabs->setTabToolTip(tabOf(tab.form),
                              available ? QString() : tr("Choose the CUDA target to see this."));
    }
    m_tabs->setTabText(tabOf(Form::C), target == Target::Cuda ? tr("Host C") : tr("C"));
    m_tabs->setCurrentIndex(tabOf(target == Target::Cuda ? Form::Cuda : Form::C));
}

Form KernelPane::currentForm() const { return tabs.at(m_tabs->currentIndex()).form; }

void KernelPane::showCurrentForm() {
    m_behind = !isVisible();
    if (m_behind) return;
    const Form form = currentForm();
    if (form == Form::C || form == Form::Cuda || snapshot()->entry.empty()) {
        showListing(form, form == Form::Cuda ? snapshot()->cuda : snapshot()->c);
        return;
    }
    if (form != m_shownForm) showListing(form, {});
    m_code->setEnabled(false); // What it holds belongs to an earlier snapshot.
    m_summary->setText(tr("Compiling…"));
    m_summary->show();
    emit listingWanted(form);
}

void KernelPane::showListing(Form form, const Listing& listing) {
    if (form != currentForm()) return;
    const bool sameForm = form == m_shownForm;
    const QString before = sameForm ? m_code->toPlainText() : QString();
    const int scrolled = sameForm ? m_code->verticalScrollBar()->value() : 0;
    m_shownForm = form;
    m_origins.clear(); // Replacing the text moves the cursor, which must not select anything.
    if (!sameForm) {
        m_code->clear();
        m_code->setLanguage(tabs.at(tabOf(form)).language);
    }
    m_code->setPlainText(toQt(listing.text));
    m_code->verticalScrollBar()->setValue(scrolled);
    m_code->setEnabled(true);
    m_origins = listing.origins;

    QStringList problems;
    for (const Diagnostic& diagnostic : listing.diagnostics) problems.append(toQt(toText(diagnostic)));
    m_code->setPlaceholderText(problems.join('\n'));
    m_summary->setText(toQt(listing.summary));
    m_summary->setToolTip(asRichText(problems.join('\n')));
    m_summary->setVisible(!listing.summary.empty());

    if (before.isEmpty()) { // Start at the first loop, past the helpers.
        const auto first =
            std::ranges::find_if(m_origins, [](const std::string& name) { return !name.empty(); });
        if (first != m_origins.end()) m_code->reveal(static_cast<int>(first - m_origins.begin()));
    }
    showSelection(m_selection);
    markChangesSince(form == Form::C || form == Form::Cuda ? before : QString());
}

void KernelPane::markChangesSince(const QString& before) {
    const std::vector<int> changed =
        before.isEmpty() ? std::vector<int>() : changedLines(before, m_code->toPlainText());
    CodeView::Marks marks;
    std::map<int, Tone> margin;
    for (const int line : changed) {
        marks.append(m_code->lineMark(line, tintOf(Tone::Good)));
        margin[line] = Tone::Good;
    }
    m_code->setMarks(CodeView::Layer::Changed, marks);
    m_code->setMarginMarks(std::move(margin));
    if (!changed.empty()) m_code->reveal(changed.front());
}

void KernelPane::showSelection(const Selection& selection) {
    m_selection = selection;
    CodeView::Marks marks;
    for (int line = 0; line < std::ssize(m_origins); ++line)
        if (selection.covers(m_origins[line])) marks.append(m_code->lineMark(line, tintOf(Tone::Possible)));
    m_code->setMarks(CodeView::Layer::Linked, marks);
    if (!marks.empty() && !m_code->hasFocus()) m_code->reveal(marks.front().cursor.blockNumber());
}

} // namespace heddle
