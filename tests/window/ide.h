#pragma once

#include "app/ide/main_window.h"
#include "views/common/text.h"
#include "views/compare/results.h"
#include "views/schedule/schedule_model.h"
#include "views/steps/explanation_bar.h"
#include "window/user.h"

#include <QLineEdit>
#include <QMenuBar>
#include <QTabBar>
#include <QToolButton>

namespace heddle::user {

/// The real window on the real engine, and the things one does with it.
class Ide {
public:
    explicit Ide(SourceFile file, const QString& engine = HEDDLE_BIN_DIR "/heddle") : window(engine) {
        window.files().open(std::move(file), {}, Target::Cpu);
        window.showNormal();
        window.resize(1366, 768);
        waitUntil([&] { return window.isActiveWindow(); }, "an active window");
        settle();
    }

    const Document& document() const { return window.document(); }
    const Snapshot& snapshot() const { return *document().snapshot(); }
    const Explanation& explanation() const { return window.findChild<ExplanationBar*>()->shown(); }
    SourceEditor* editor() const { return find<SourceEditor>(window, "Source"); }
    CodeView* code() const { return find<CodeView>(window, "Generated code"); }
    QGraphicsView* graph() const { return find<QGraphicsView>(window, "Fusion graph"); }
    QTreeView* table(const QString& name) const { return find<QTreeView>(window, name); }
    QStringList results(ResultModel::Column which) const { return column(*table("Results")->model(), which); }

    /// Waits until the engine has answered all that the window has asked it to compile.
    void settle() const {
        waitUntil([&] { return !document().isBusy(); }, "the end of a compile");
    }

    void click(const QString& buttonText) const {
        for (QAbstractButton* button : window.findChildren<QAbstractButton*>()) {
            if (button->isVisible() && button->text().remove('&') == buttonText) {
                QTest::mouseClick(button, Qt::LeftButton);
                settle();
                return;
            }
        }
        throw std::runtime_error("no button called " + buttonText.toStdString());
    }

    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
        window.activateWindow();
        waitUntil([&] { return window.isActiveWindow(); }, "an active window");
        QTest::keyClick(window.focusWidget() ? window.focusWidget() : &window, key, modifiers);
        settle();
    }

    void openMenu(const QString& title) const {
        for (QAction* menu : window.menuBar()->actions())
            if (menu->text().remove('&') == title)
                QTest::mouseClick(window.menuBar(), Qt::LeftButton, {},
                                  window.menuBar()->actionGeometry(menu).center());
    }

    /// Clicks the tab of a dock or of a form of the kernel.
    void showTab(const QString& title) const {
        for (QTabBar* tabs : window.findChildren<QTabBar*>())
            for (int tab = 0; tab < tabs->count(); ++tab)
                if (tabs->isVisible() && tabs->tabText(tab) == title)
                    QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
    }

    void openSample(const QString& name) const {
        openMenu("File");
        choose("Samples");
        choose(name);
        settle();
    }

    /// Opens the context menu of a loop or statement in the schedule tree.
    void rightClickSubject(const QString& subject) const {
        QTreeView* tree = table("Schedule tree");
        rightClick(tree->viewport(), pointAt(tree, cellWith(*tree->model(), ScheduleModel::Name, subject)));
    }

    void typeStep(const QString& step) {
        press(Qt::Key_L, Qt::ControlModifier);
        QTest::keyClicks(window.focusWidget(), step);
        press(Qt::Key_Return);
    }

    /// Selects the first place where the source has `old`, and types over it.
    void edit(const QString& old, const QString& replacement) const {
        editor()->setFocus();
        editor()->moveCursor(QTextCursor::Start);
        if (!editor()->find(old, QTextDocument::FindCaseSensitively))
            throw std::runtime_error("no such text");
        QTest::keyClicks(editor(), replacement);
        settle();
    }

    void run() const {
        click("Run");
        waitUntil([&] { return !window.runner().isRunning(); }, "the end of a run");
    }

    MainWindow window;
};

} // namespace heddle::user
