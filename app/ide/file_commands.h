#pragma once

#include "app/ide/runner.h"
#include "app/ide/source_file.h"
#include "views/editor/source_editor.h"

namespace heddle {

/// Opening and saving, with the questions that keep edits from being lost.
class FileCommands : public QObject {
    Q_OBJECT
public:
    FileCommands(Document& document, Runner& runner, SourceEditor& editor, QWidget* window);

    /// Replaces the document without asking. `settings` gives all of the source but its path and text.
    void open(SourceFile file, Source settings = {}, std::optional<Target> target = {}, bool exact = false);

    void chooseFile();
    void openSample(const QString& name);

    /// Each returns whether the text is now on disk.
    bool save();
    bool saveAs();

    /// Offers to save any edits. Returns whether the user is content to leave the document.
    bool mayLeave();

    void loadRecipe();
    void saveRecipe();

signals:
    void opened();

private:
    void onEdited();
    bool saveTo(const QString& path);
    QString folder() const;
    QString siblingEndingIn(const QString& ending) const;

    /// Runs a command, and shows its `Error` if it has one. Returns whether it had none.
    bool attempt(const std::function<void()>& command);

    Document& m_document;
    Runner& m_runner;
    SourceEditor& m_editor;
    QWidget* m_window;
    std::optional<SourceFile> m_file;
};

} // namespace heddle
