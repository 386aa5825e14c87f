#include "app/ide/main_window.h"

#include "app/ide/samples.h"
#include "app/ide/status.h"
#include "app/ide/workspace.h"
#include "views/common/widgets.h"
#include "views/settings/compiler_dialog.h"
#include "views/settings/program_bar.h"
#include "views/steps/explanation_bar.h"
#include "views/steps/step_bar.h"

#include <QBoxLayout>
#include <QCloseEvent>
#include <QLabel>
#include <QMenuBar>
#include <QProgressBar>
#include <QScreen>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>

namespace heddle {
namespace {

constexpr QSize preferredSize(1680, 1000);
constexpr int stepBarWidth = 400;

} // namespace

MainWindow::MainWindow(const QString& engineProgram)
    : m_document(engineProgram, this),
      m_runner(m_document, engineProgram, this),
      m_workspace(new Workspace(m_document, m_runner)),
      m_files(new FileCommands(m_document, m_runner, *m_workspace->editor(), this)),
      m_toolBar(addToolBar(tr("Tools"))),
      m_programBar(new ProgramBar),
      m_stepBar(new StepBar),
      m_explanation(new ExplanationBar),
      m_status(makeCaption()) {
    setWindowIcon(namedIcon("heddle", Tone::Possible));
    setContextMenuPolicy(Qt::NoContextMenu);
    m_toolBar->setMovable(false);
    m_toolBar->setIconSize({16, 16});
    m_toolBar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_status->setWordWrap(false);
    m_status->setContentsMargins(4, 0, 4, 0);
    statusBar()->addWidget(m_status, 1);
    addCentralWidget();
    addFileMenu();
    addProgramControls();
    addRecipeMenu();
    addRunMenu();
    addViewMenu();
    connect(&m_document, &Document::stateChanged, this, &MainWindow::showState);
    resize(preferredSize.boundedTo(screen()->availableSize()));
    if (size() != preferredSize) setWindowState(Qt::WindowMaximized); // Or its frame would not fit.
}

// The widgets refer to the document, so they go first.
MainWindow::~MainWindow() {
    if (focusWidget()) focusWidget()->clearFocus(); // A field reports its text as it loses the focus.
    delete m_files;
    delete m_toolBar;
    delete takeCentralWidget();
}

void MainWindow::closeEvent(QCloseEvent* event) { event->setAccepted(m_files->mayLeave()); }

void MainWindow::addCentralWidget() {
    auto* strip = new QWidget;
    auto* row = new QHBoxLayout(strip);
    row->setContentsMargins(4, 3, 4, 3);
    row->addWidget(m_stepBar);
    row->addWidget(m_explanation, 1);
    m_stepBar->setFixedWidth(stepBarWidth);
    setCentralWidget(new QWidget);
    stack(centralWidget(), {strip, m_workspace})->setStretchFactor(m_workspace, 1);

    connect(m_stepBar, &StepBar::positionChosen, &m_document, &Document::setPosition);
    connect(m_explanation, &ExplanationBar::stepsRequested, &m_document, &Document::applySteps);
    connect(&m_document, &Document::sourceChanged, m_explanation, &ExplanationBar::dismiss);
    connect(&m_document, &Document::historyChanged, m_explanation, &ExplanationBar::dismiss);
    connect(&m_document, &Document::explained, m_explanation, &ExplanationBar::showPassing);
    connect(&m_runner, &Runner::explained, m_explanation, &ExplanationBar::showPassing);
    connect(m_workspace, &Workspace::explained, m_explanation, &ExplanationBar::showPassing);
    connect(m_programBar, &ProgramBar::explained, m_explanation, &ExplanationBar::showPassing);
}

QAction* MainWindow::addCommand(QMenu* menu, const QString& icon, const QString& text,
                                const QList<QKeySequence>& keys, const std::function<void()>& command) {
    QAction* action = menu->addAction(text, this, command);
    action->setShortcuts(keys);
    if (!icon.isEmpty()) {
        action->setIcon(namedIcon(icon));
        action->setToolTip(keys.empty()
                               ? action->iconText()
                               : QString("%1 (%2)").arg(action->iconText(), keys.front().toString()));
        m_toolBar->addAction(action);
    }
    return action;
}

void MainWindow::addFileMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    addCommand(menu, "open", tr("&Open…"), {QKeySequence::Open}, [this] { m_files->chooseFile(); });

    QMenu* samples = menu->addMenu(namedIcon("samples"), tr("Sa&mples"));
    for (const QString& name : sampleNames()) {
        samples->addAction(asMenuText(name, sampleDescription(name)), this,
                           [this, name] { m_files->openSample(name); });
    }
    m_toolBar->addAction(samples->menuAction());
    static_cast<QToolButton*>(m_toolBar->widgetForAction(samples->menuAction()))
        ->setPopupMode(QToolButton::InstantPopup);

    addCommand(menu, "save", tr("&Save"), {QKeySequence::Save}, [this] {
        m_files->save();
    })->setPriority(QAction::LowPriority); // The tool bar shows only its icon.
    addCommand(menu, {}, tr("Save &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [this] { m_files->saveAs(); });
    menu->addSeparator();
    m_toolBar->addSeparator();
    m_toolBar->addWidget(m_programBar);
    addCommand(menu, "flags", tr("&Flags and Files…"), {Qt::CTRL | Qt::Key_Comma}, [this] {
        auto* dialog = new CompilerDialog(m_document.source(), this);
        connect(dialog, &QDialog::accepted, this, [this, dialog] { m_document.setSource(dialog->source()); });
        dialog->open();
    })->setIconText(tr("Flags"));
    menu->addSeparator();
    addCommand(menu, {}, tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { close(); });
}

void MainWindow::addProgramControls() {
    connect(m_programBar, &ProgramBar::entryChosen, this, [this](const QString& entry) {
        if (entry == toQt(m_document.snapshot()->entry) && m_document.state() == Document::State::InStep)
            return;
        changeSource([&](Source& source) { source.entry = entry.toStdString(); });
        m_document.visit(m_document.optimised()); // The recipe's names belong to the other function.
    });
    connect(m_programBar, &ProgramBar::sizesChosen, this, [this](const Assignments& sizes) {
        changeSource([&](Source& source) { source.settings = sizes; });
    });
    connect(m_programBar, &ProgramBar::targetChosen, this,
            [this](Target target) { changeVariant([&](Variant& variant) { variant.target = target; }); });
    connect(&m_document, &Document::gpuProbed, m_programBar, &ProgramBar::setHasGpu);
    connect(&m_document, &Document::historyChanged, m_programBar,
            [this] { m_programBar->showTarget(m_document.history().current().target); });
    connect(m_files, &FileCommands::opened, this, [this] {
        m_programBar->showSizes(m_document.source().settings);
        m_explanation->setStanding({});
    });
}

void MainWindow::addRecipeMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&Recipe"));
    m_toolBar->addSeparator();
    // In the editor Ctrl+Z undoes typing, so steps also have keys that work everywhere.
    QAction* undo = addCommand(menu, "undo", tr("&Undo Step"), {Qt::ALT | Qt::Key_Left, QKeySequence::Undo},
                               [this] { m_document.undo(); });
    QAction* redo = addCommand(menu, "redo", tr("&Redo Step"),
                               {Qt::ALT | Qt::Key_Right, Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
                               [this] { m_document.redo(); });
    undo->setPriority(QAction::LowPriority);
    redo->setPriority(QAction::LowPriority);
    menu->addSeparator();
    addCommand(menu, "written", tr("As &Written"), {Qt::CTRL | Qt::Key_0},
               [this] { m_document.visit(m_document.withRecipe({})); });
    addCommand(menu, "optimise", tr("&Optimise"), {Qt::CTRL | Qt::Key_1},
               [this] { m_document.visit(m_document.optimised()); });
    addCommand(menu, {}, tr("&Type a Step"), {Qt::CTRL | Qt::Key_L},
               [this] { m_workspace->focusStepLine(); });
    QAction* exact = addCommand(menu, {}, tr("&Exact Floating Point"), {}, [this] {
        changeVariant([](Variant& variant) { variant.exact = !variant.exact; });
    });
    exact->setCheckable(true);
    menu->addSeparator();
    menu->addActions(m_stepBar->actions());
    menu->addSeparator();
    addCommand(menu, {}, tr("&Load Recipe…"), {}, [this] { m_files->loadRecipe(); });
    addCommand(menu, {}, tr("&Save Recipe As…"), {}, [this] { m_files->saveRecipe(); });

    connect(&m_document, &Document::historyChanged, menu, [this, undo, redo, exact] {
        undo->setEnabled(m_document.history().canUndo());
        redo->setEnabled(m_document.history().canRedo());
        exact->setChecked(m_document.history().current().exact);
    });
}

void MainWindow::addRunMenu() {
    QMenu* menu = menuBar()->addMenu(tr("Ru&n"));
    m_toolBar->addSeparator();
    const auto isPinned = [this] {
        const History::Entry* entry = m_document.history().find(m_document.shownVariant());
        return entry && entry->pinned;
    };
    QAction* pin = addCommand(menu, "pin", tr("&Pin"), {Qt::CTRL | Qt::Key_D}, [this, isPinned] {
        m_document.setPinned(m_document.shownVariant(), !isPinned());
    });
    pin->setCheckable(true);
    for (const auto change : {&Document::historyChanged, &Document::stateChanged})
        connect(&m_document, change, pin, [pin, isPinned] { pin->setChecked(isPinned()); });

    QAction* run = addCommand(menu, "run", tr("&Run"), {Qt::CTRL | Qt::Key_R, Qt::Key_F5}, [this] {
        m_explanation->dismiss();
        if (m_programBar->commitSizes()) m_runner.run();
    });
    run->setIcon(namedIcon("run", Tone::Good));
    QAction* cancel =
        addCommand(menu, "stop", tr("&Cancel"), {Qt::SHIFT | Qt::Key_F5}, [this] { m_runner.cancel(); });
    cancel->setIcon(namedIcon("stop", Tone::Bad));

    auto* activity = new QLabel(tr("Checking and timing…"));
    auto* progress = new QProgressBar;
    progress->setRange(0, 0);
    progress->setFixedSize(120, fontMetrics().height());
    statusBar()->addPermanentWidget(activity);
    statusBar()->addPermanentWidget(progress);
    connect(&m_runner, &Runner::changed, menu, [this, run, cancel, activity, progress] {
        run->setEnabled(!m_runner.isRunning());
        cancel->setEnabled(m_runner.isRunning());
        activity->setVisible(m_runner.isRunning());
        progress->setVisible(m_runner.isRunning());
    });
}

void MainWindow::addViewMenu() {
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    menu->addActions(m_workspace->dockActions());
    menu->addSeparator();
    addCommand(menu, {}, tr("&Reset Layout"), {}, [this] { m_workspace->arrangeDocks(); });
}

void MainWindow::changeSource(const std::function<void(Source&)>& change) {
    Source source = m_document.source();
    change(source);
    m_document.setSource(std::move(source));
}

void MainWindow::changeVariant(const std::function<void(Variant&)>& change) {
    Variant variant = m_document.history().current();
    variant.label.clear();
    change(variant);
    m_document.visit(variant);
}

void MainWindow::showState() {
    m_status->setText(statusOf(m_document));
    if (m_document.state() == Document::State::Compiling) return;
    const Snapshot& snapshot = *m_document.snapshot();
    const std::string& chosenEntry = m_document.source().entry;
    m_programBar->showEntries(m_document.entries(), chosenEntry.empty() ? snapshot.entry : chosenEntry);
    m_programBar->showDefaultSizes(snapshot.sizes);
    m_stepBar->showPosition(snapshot.position, static_cast<int>(snapshot.steps.size()));
    m_stepBar->setEnabled(m_document.state() == Document::State::InStep);
    m_explanation->setStanding(standingExplanation(m_document));
}

} // namespace heddle
