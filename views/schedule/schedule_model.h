#pragma once

#include "views/common/pane.h"

#include <QAbstractItemModel>
#include <unordered_map>

namespace heddle {

/// The snapshot's schedule trees, one top-level row for each region.
class ScheduleModel : public QAbstractItemModel {
    Q_OBJECT
public:
    enum Column { Node, Name, Badges, ColumnCount };

    void setSnapshot(SnapshotPtr snapshot);

    static const ScheduleNode& nodeAt(const QModelIndex& index);

    /// The selection's subject, or else the first of its statements.
    QModelIndex indexOf(const Selection& selection) const;

    QModelIndex index(int row, int column, const QModelIndex& parent = {}) const override;
    QModelIndex parent(const QModelIndex& child) const override;
    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    const std::vector<ScheduleNode>& childrenOf(const QModelIndex& parent) const;
    void indexChildren(const QModelIndex& parent);

    SnapshotPtr m_snapshot = std::make_shared<const Snapshot>();
    std::unordered_map<const ScheduleNode*, QModelIndex> m_parents;
    std::unordered_map<std::string, QModelIndex> m_subjects;
};

} // namespace heddle
