#include "views/settings/compiler_dialog.h"

#include "views/common/look.h"
#include "views/common/text.h"
#include "views/common/widgets.h"
#include "views/settings/assignments.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLabel>
#include <QPlainTextEdit>
#include <QPushButton>

namespace heddle {
namespace {

QStringList itemsIn(const QPlainTextEdit* list) {
    QStringList items = list->toPlainText().split('\n');
    for (QString& item : items) item = item.trimmed();
    items.removeAll(QString());
    return items;
}

} // namespace

CompilerDialog::CompilerDialog(Source source, QWidget* parent)
    : QDialog(parent), m_source(std::move(source)), m_folder(QFileInfo(toQt(m_source.path)).absolutePath()) {
    setWindowTitle(tr("Flags and Files"));
    setAttribute(Qt::WA_DeleteOnClose);
    auto* form = new QFormLayout(this);
    m_includeFolders =
        addList(tr("Include folders (-I)"), "../utilities", toQt(m_source.includeFolders), [this] {
            return QStringList{
                QFileDialog::getExistingDirectory(this, tr("Add an Include Folder"), m_folder)};
        });
    m_defines = addList(tr("Macros (-D)"), "N=1024", toQt(m_source.defines));
    m_otherFiles = addList(tr("Other C files"), "../utilities/timer.c", toQt(m_source.otherFiles), [this] {
        return QFileDialog::getOpenFileNames(this, tr("Add C Files"), m_folder, tr("C sources (*.c)"));
    });
    m_inputs = addList(tr("Input arrays"), "A=weights.npy", toWords(m_source.inputs));

    m_message = makeCaption();
    m_message->setAccessibleName(tr("Message"));
    m_message->setText(tr("One item per line. Relative paths start at %1.").arg(m_folder));
    form->addRow(m_message);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    resize(640, 380);
}

QPlainTextEdit* CompilerDialog::addList(const QString& title, const QString& example,
                                        const QStringList& items,
                                        const std::function<QStringList()>& browse) {
    auto* list = new QPlainTextEdit(items.join('\n'));
    list->setAccessibleName(title);
    list->setFont(codeFont());
    list->setPlaceholderText(tr("such as %1").arg(example));
    list->setTabChangesFocus(true);
    list->setMinimumHeight(3 * fontMetrics().lineSpacing());
    auto* row = new QHBoxLayout;
    row->addWidget(list);
    if (browse) {
        auto* add = new QPushButton(tr("Add…"));
        add->setAutoDefault(false);
        row->addWidget(add, 0, Qt::AlignTop);
        connect(add, &QPushButton::clicked, this, [list, browse] {
            for (const QString& path : browse())
                if (!path.isEmpty()) list->appendPlainText(path);
        });
    }
    static_cast<QFormLayout*>(layout())->addRow(title, row);
    return list;
}

QString CompilerDialog::existingPath(const QString& path) const {
    const QFileInfo file(QDir(m_folder), path);
    if (!file.exists())
        throw Error(Problem::InvalidInput, file.absoluteFilePath().toStdString() + " does not exist");
    return file.absoluteFilePath();
}

QStringList CompilerDialog::pathsIn(const QPlainTextEdit* list) const {
    QStringList paths = itemsIn(list);
    for (QString& path : paths) path = existingPath(path);
    return paths;
}

void CompilerDialog::accept() {
    try {
        m_source.includeFolders = toStd(pathsIn(m_includeFolders));
        m_source.defines = toStd(itemsIn(m_defines));
        m_source.otherFiles = toStd(pathsIn(m_otherFiles));
        m_source.inputs = parseAssignments(itemsIn(m_inputs));
        for (auto& [name, path] : m_source.inputs) path = existingPath(toQt(path)).toStdString();
        QDialog::accept();
    } catch (const Error& error) {
        setTextTone(m_message, Tone::Bad);
        m_message->setText(toQt(error.what()));
    }
}

} // namespace heddle
