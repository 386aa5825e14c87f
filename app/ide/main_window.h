#pragma once

#include "app/ide/file_commands.h"

#include <QMainWindow>

class QLabel;

namespace heddle {

class ExplanationBar;
class ProgramBar;
class StepBar;
class Workspace;

/// Menus, bars and status around the workspace. Open a file through `files` before showing it.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Takes the path of the `heddle` program, which does all compiling and running.
    explicit MainWindow(const QString& engineProgram);
    ~MainWindow() override;

    FileCommands& files() { return *m_files; }
    const Document& document() const { return m_document; }
    const Runner& runner() const { return m_runner; }

protected:
    void closeEvent(QCloseEvent* event) override;

private:
    void addCentralWidget();
    void addFileMenu();
    void addProgramControls();
    void addRecipeMenu();
    void addRunMenu();
    void addViewMenu();

    /// Adds an action to a menu and, if it has an icon, to the tool bar.
    QAction* addCommand(QMenu* menu, const QString& icon, const QString& text,
                        const QList<QKeySequence>& keys, const std::function<void()>& command);

    void changeSource(const std::function<void(Source&)>& change);
    void changeVariant(const std::function<void(Variant&)>& change);
    void showState();

    Document m_document;
    Runner m_runner;
    Workspace* m_workspace;
    FileCommands* m_files;
    QToolBar* m_toolBar;
    ProgramBar* m_programBar;
    StepBar* m_stepBar;
    ExplanationBar* m_explanation;
    QLabel* m_status;
};

} // namespace heddle
