#include "app/ide/file_commands.h"

#include "base/files.h"
#include "recipe/recipe.h"
#include "views/common/text.h"

#include <QFileDialog>
#include <QMessageBox>

namespace heddle {
namespace {

QString sourceFilter() { return QObject::tr("C sources (*.c *.h);;All files (*)"); }
QString recipeFilter() { return QObject::tr("Recipes (*.recipe);;All files (*)"); }

int ask(QWidget* window, const QString& text, QMessageBox::StandardButtons buttons,
        QMessageBox::StandardButton usual) {
    QMessageBox box(QMessageBox::Warning, "Heddle", text, buttons, window);
    box.setTextFormat(Qt::PlainText);
    box.setDefaultButton(usual);
    return box.exec();
}

} // namespace

FileCommands::FileCommands(Document& document, Runner& runner, SourceEditor& editor, QWidget* window)
    : QObject(window), m_document(document), m_runner(runner), m_editor(editor), m_window(window) {
    connect(&m_editor, &SourceEditor::textChanged, this, &FileCommands::onEdited);
}

void FileCommands::open(SourceFile file, Source settings, std::optional<Target> target, bool exact) {
    m_file.reset(); // Loading the text is no edit.
    m_editor.setPlainText(file.text());
    m_editor.setProblems({});
    settings.path = file.path().toStdString();
    settings.text = file.text().toStdString();
    m_file = std::move(file);
    m_runner.reset();
    m_document.open(std::move(settings), target, exact);
    onEdited();
    emit opened();
}

/// Brings the title and the document up to date with the editor and the file.
void FileCommands::onEdited() {
    if (!m_file) return;
    const QString text = m_editor.text();
    m_window->setWindowTitle(QFileInfo(m_file->path()).fileName() + "[*] – Heddle");
    m_window->setWindowModified(text != m_file->text());
    Source source = m_document.source();
    source.path = m_file->path().toStdString();
    source.text = text.toStdString();
    m_document.setSource(std::move(source));
}

void FileCommands::chooseFile() {
    const QString path = QFileDialog::getOpenFileName(m_window, tr("Open"), folder(), sourceFilter());
    if (!path.isEmpty() && mayLeave()) attempt([&] { open(SourceFile::load(path)); });
}

void FileCommands::openSample(const QString& name) {
    if (mayLeave()) attempt([&] { open(SourceFile::sample(name)); });
}

bool FileCommands::save() {
    if (!m_file->canSaveInPlace()) return saveAs();
    if (m_file->changedOnDisk()) {
        const QString question =
            tr("Another program has changed %1. Overwrite its changes?").arg(m_file->path());
        if (ask(m_window, question, QMessageBox::Save | QMessageBox::Cancel, QMessageBox::Cancel) !=
            QMessageBox::Save)
            return false;
    }
    return saveTo(m_file->path());
}

bool FileCommands::saveAs() {
    const bool needsCopy = m_file->wouldBeDamaged();
    const QString title =
        needsCopy ? tr("Save a Copy: the Original Is Not UTF-8, or Mixes Line Ends") : tr("Save As");
    const QString suggestion = needsCopy ? siblingEndingIn("-copy.c") : m_file->path();
    const QString path = QFileDialog::getSaveFileName(m_window, title, suggestion, sourceFilter());
    return !path.isEmpty() && saveTo(path);
}

bool FileCommands::saveTo(const QString& path) {
    return attempt([&] {
        m_file->saveAs(path, m_editor.text());
        onEdited();
    });
}

bool FileCommands::mayLeave() {
    if (!m_window->isWindowModified()) return true;
    const int answer = ask(m_window, tr("Save the changes to %1?").arg(QFileInfo(m_file->path()).fileName()),
                           QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save());
}

void FileCommands::loadRecipe() {
    const QString path =
        QFileDialog::getOpenFileName(m_window, tr("Load a Recipe"), folder(), recipeFilter());
    if (path.isEmpty()) return;
    attempt([&] {
        Recipe recipe;
        for (RecipeLine& line : parseRecipe(readFile(path.toStdString()), path.toStdString()))
            recipe.push_back(std::move(line.step));
        m_document.visit(m_document.withRecipe(toText(recipe), QFileInfo(path).fileName().toStdString()));
    });
}

void FileCommands::saveRecipe() {
    const QString path = QFileDialog::getSaveFileName(m_window, tr("Save the Recipe"),
                                                      siblingEndingIn(".recipe"), recipeFilter());
    if (!path.isEmpty())
        attempt([&] { writeAtomically(path, QByteArray::fromStdString(m_document.shownRecipe())); });
}

QString FileCommands::folder() const { return QFileInfo(m_file->path()).absolutePath(); }

QString FileCommands::siblingEndingIn(const QString& ending) const {
    return QDir(folder()).filePath(QFileInfo(m_file->path()).completeBaseName() + ending);
}

bool FileCommands::attempt(const std::function<void()>& command) {
    try {
        command();
        return true;
    } catch (const Error& error) {
        ask(m_window, toQt(toText(error.diagnostics().front())), QMessageBox::Ok, QMessageBox::Ok);
        return false;
    }
}

} // namespace heddle
