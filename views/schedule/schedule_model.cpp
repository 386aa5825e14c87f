#include "views/schedule/schedule_model.h"

#include "views/common/row_model.h"

namespace heddle {
namespace {

Cell cellOf(const ScheduleNode& node, int column) {
    const QString label = toQt(node.label).simplified();
    const QString badges = toQt(node.badges).join(", ");
    const QString title = node.kind == "leaf" ? label : (toQt(node.kind) + ' ' + label).trimmed();
    QStringList details{title, badges, toQt(node.islText)};
    details.removeAll(QString());
    const QString toolTip = details.join('\n');
    if (column == ScheduleModel::Name)
        return {.text = toQt(node.subject), .toolTip = toolTip, .tone = Tone::Muted};
    if (column == ScheduleModel::Badges) return {.text = badges, .toolTip = toolTip, .tone = Tone::Possible};
    return {.text = title,
            .toolTip = toolTip,
            .tone = node.subject.empty() ? Tone::Muted : Tone::Neutral,
            .bold = node.kind == "band"};
}

/// A filter that only leads to a statement says nothing that the statement's row does not.
const ScheduleNode* shownFor(const ScheduleNode& node) {
    const bool redundant =
        node.kind == "filter" && node.children.size() == 1 && node.children[0].kind == "leaf";
    return redundant ? node.children.data() : &node;
}

} // namespace

void ScheduleModel::setSnapshot(SnapshotPtr snapshot) {
    beginResetModel();
    m_snapshot = std::move(snapshot);
    m_parents.clear();
    m_subjects.clear();
    indexChildren({});
    endResetModel();
}

void ScheduleModel::indexChildren(const QModelIndex& parent) {
    for (int row = 0; row < rowCount(parent); ++row) {
        const QModelIndex child = index(row, 0, parent);
        const ScheduleNode& node = nodeAt(child);
        m_parents.emplace(&node, parent);
        if (!node.subject.empty()) m_subjects.emplace(node.subject, child);
        indexChildren(child);
    }
}

const ScheduleNode& ScheduleModel::nodeAt(const QModelIndex& index) {
    return *static_cast<const ScheduleNode*>(index.constInternalPointer());
}

QModelIndex ScheduleModel::indexOf(const Selection& selection) const {
    if (m_subjects.contains(selection.subject)) return m_subjects.at(selection.subject);
    for (const std::string& statement : selection.statements)
        if (m_subjects.contains(statement)) return m_subjects.at(statement);
    return {};
}

const std::vector<ScheduleNode>& ScheduleModel::childrenOf(const QModelIndex& parent) const {
    return parent.isValid() ? nodeAt(parent).children : m_snapshot->schedules;
}

QModelIndex ScheduleModel::index(int row, int column, const QModelIndex& parent) const {
    return hasIndex(row, column, parent) ? createIndex(row, column, shownFor(childrenOf(parent)[row]))
                                         : QModelIndex();
}

QModelIndex ScheduleModel::parent(const QModelIndex& child) const {
    return child.isValid() ? m_parents.at(&nodeAt(child)) : QModelIndex();
}

int ScheduleModel::rowCount(const QModelIndex& parent) const {
    return parent.column() > 0 ? 0 : static_cast<int>(childrenOf(parent).size());
}

int ScheduleModel::columnCount(const QModelIndex& /*parent*/) const { return ColumnCount; }

QVariant ScheduleModel::data(const QModelIndex& index, int role) const {
    return index.isValid() ? cellOf(nodeAt(index), index.column()).data(role) : QVariant();
}

QVariant ScheduleModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) return {};
    return QStringList{tr("Node"), tr("Name"), tr("Properties")}.value(section);
}

} // namespace heddle
