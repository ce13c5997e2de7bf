#pragma once

#include <map>

#include <QAbstractTableModel>

#include "core/view/table.h"

namespace banditlab {

class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// Resets the model only if the columns change, so scrolling survives a live run.
    void setTable(Table table);
    const std::vector<Table::Column>& columns() const { return table_.columns; }
    /// Puts long titles on two lines.
    void wrapTitles(bool wrap);
    QString title(int column, bool wrapped) const;
    const Table::Row& row(int index) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    Table table_;
    bool wrapped_ = false;
    mutable std::map<int, Table::Row> rows_; ///< those asked for so far
};

} // namespace banditlab
