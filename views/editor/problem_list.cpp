#include "views/editor/problem_list.h"

#include "views/common/widgets.h"

#include <QFileInfo>
#include <QTreeView>

namespace heddle {

ProblemModel::ProblemModel() : RowModel({QObject::tr("Where"), QObject::tr("Problem")}) {}

Cell ProblemModel::cell(const Diagnostic& problem, int column) const {
    const QString whole = toQt(toText(problem));
    if (column == Message) return {toQt(problem.message).section('\n', 0, 0), whole};
    QString place = QFileInfo(toQt(problem.file)).fileName();
    if (problem.where.line > 0) place += ':' + QString::number(problem.where.line);
    return {place, whole, iconOf(toneOf(problem))};
}

ProblemList::ProblemList() {
    QTreeView* view = makeTable(&m_model, ProblemModel::Message);
    view->setAccessibleName(tr("Problems"));
    stack(this, {view});
    const auto choose = [this](const QModelIndex& index) { emit chosen(m_model.rowAt(index)); };
    connect(view, &QTreeView::clicked, this, choose);
    connect(view, &QTreeView::activated, this, choose);
}

} // namespace heddle
