#pragma once

#include <QAbstractTableModel>

#include "ui/document/project_editor.h"

namespace banditlab {

/// The project's counts as a grid to type in. Its last row is blank, for a new variant. Counts that are
/// broken down by date or segment are shown as totals, and cannot be typed over.
class CountsModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Name, Visitors, Conversions, Plan };

    CountsModel(ProjectEditor& editor, QObject* parent);

    /// Writes rows of cells from `corner` on, as one undo step.
    bool write(const QModelIndex& corner, const QList<QStringList>& cells);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    void take(const Project& project);
    void refresh();
    QString textAt(const QModelIndex& index) const;

    ProjectEditor& editor_;
    std::shared_ptr<const Dataset> data_;
    std::vector<NamedTotals> totals_;
    std::vector<double> split_;
};

} // namespace banditlab
