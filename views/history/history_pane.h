#pragma once

#include "snapshot/measurement.h"
#include "snapshot/request.h"
#include "views/common/row_model.h"

#include <QWidget>

class QTreeView;

namespace heddle {

struct HistoryRow {
    Variant variant;
    bool pinned = false;
    bool current = false;
    std::optional<Measurement> measurement; ///< From the last run, if the variant was in it.
    bool stale = false;
};

class HistoryModel : public RowModel<HistoryRow> {
    Q_OBJECT
public:
    enum Column { Pin, Name, Where, Time };
    HistoryModel();

    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    void pinRequested(const heddle::Variant& variant, bool pinned);

private:
    Cell cell(const HistoryRow& row, int column) const override;
};

/// Every variant tried so far. A click returns to one; a tick pins it for the next run.
class HistoryPane : public QWidget {
    Q_OBJECT
public:
    HistoryPane();
    void setRows(const std::vector<HistoryRow>& rows);

signals:
    void chosen(const heddle::Variant& variant);
    void pinRequested(const heddle::Variant& variant, bool pinned);

private:
    HistoryModel m_model;
    QTreeView* m_view;
};

} // namespace heddle
