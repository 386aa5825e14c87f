#include "views/history/history_pane.h"

#include "views/common/widgets.h"
#include "views/compare/results.h"

#include <QTreeView>

namespace heddle {
namespace {

QString recipeOf(const Variant& variant) {
    if (variant.automatic) return QObject::tr("The optimiser's recipe.");
    return variant.recipe.empty() ? QObject::tr("No steps.") : toQt(variant.recipe).trimmed();
}

} // namespace

HistoryModel::HistoryModel() : RowModel({tr("Pin"), tr("Variant"), tr("Target"), tr("Time")}) {}

Qt::ItemFlags HistoryModel::flags(const QModelIndex& index) const {
    return RowModel::flags(index).setFlag(Qt::ItemIsUserCheckable, index.column() == Pin);
}

QVariant HistoryModel::data(const QModelIndex& index, int role) const {
    if (role == Qt::CheckStateRole && index.column() == Pin)
        return rowAt(index).pinned ? Qt::Checked : Qt::Unchecked;
    return RowModel::data(index, role);
}

bool HistoryModel::setData(const QModelIndex& index, const QVariant& value, int role) {
    if (role != Qt::CheckStateRole || index.column() != Pin) return false;
    const Variant variant = rowAt(index).variant;
    emit pinRequested(variant, value.toInt() == Qt::Checked);
    return true;
}

Cell HistoryModel::cell(const HistoryRow& row, int column) const {
    if (column == Pin) return {.toolTip = tr("Pinned variants are measured in every run.")};
    if (column == Name)
        return {.text = toQt(row.variant.label), .toolTip = recipeOf(row.variant), .bold = row.current};
    if (column == Where)
        return {QString(row.variant.target == Target::Cuda ? "CUDA" : "CPU") +
                (row.variant.exact ? tr(", exact") : "")};
    if (!row.measurement) return {};
    Cell time = timeCell(*row.measurement, row.stale);
    time.icon = verdictIcon(*row.measurement, row.stale);
    return time;
}

HistoryPane::HistoryPane() : m_view(makeTable(&m_model, HistoryModel::Name)) {
    m_view->setAccessibleName(tr("History"));
    stack(this, {m_view});
    const auto choose = [this](const QModelIndex& index) {
        const Variant variant = m_model.rowAt(index).variant;
        if (index.column() != HistoryModel::Pin) emit chosen(variant);
    };
    connect(m_view, &QTreeView::clicked, this, choose);
    connect(m_view, &QTreeView::activated, this, choose);
    connect(&m_model, &HistoryModel::pinRequested, this, &HistoryPane::pinRequested);
}

void HistoryPane::setRows(const std::vector<HistoryRow>& rows) {
    m_model.setRows(rows);
    const auto current = std::ranges::find_if(rows, &HistoryRow::current);
    m_view->setCurrentIndex(m_model.index(static_cast<int>(current - rows.begin()), HistoryModel::Name));
}

} // namespace heddle
