#pragma once

#include "snapshot/request.h"

#include <QDialog>

class QLabel;
class QPlainTextEdit;

namespace heddle {

/// Edits what a compiler's command line would say: include folders, macros, further files, and inputs.
class CompilerDialog : public QDialog {
    Q_OBJECT
public:
    CompilerDialog(Source source, QWidget* parent);

    /// Holds the new settings once the dialog has been accepted.
    const Source& source() const { return m_source; }

    void accept() override;

private:
    /// A box with an item per line. With `browse`, a button beside it adds what that returns.
    QPlainTextEdit* addList(const QString& title, const QString& example, const QStringList& items,
                            const std::function<QStringList()>& browse = {});
    QStringList pathsIn(const QPlainTextEdit* list) const;
    QString existingPath(const QString& path) const;

    Source m_source;
    QString m_folder;
    QPlainTextEdit* m_includeFolders;
    QPlainTextEdit* m_defines;
    QPlainTextEdit* m_otherFiles;
    QPlainTextEdit* m_inputs;
    QLabel* m_message;
};

} // namespace heddle
