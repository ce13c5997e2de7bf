#include "ui/widgets/table_model.h"

#include "ui/widgets/literal_text.h"
#include "ui/widgets/short_names.h"

namespace banditlab {
namespace {

QVariant alignmentOf(int column, Qt::Alignment vertical = Qt::AlignVCenter) {
    return ((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | vertical).toInt();
}

} // namespace

void TableModel::setTable(Table table) {
    const int before = rowCount();
    const int after = static_cast<int>(table.rowCount);
    const auto swapIn = [&] {
        table_ = std::move(table);
        rows_.clear();
    };
    if (table.columns != table_.columns) {
        beginResetModel();
        swapIn();
        endResetModel();
        return;
    }
    if (after > before) beginInsertRows({}, before, after - 1);
    if (after < before) beginRemoveRows({}, after, before - 1);
    swapIn();
    if (after > before) endInsertRows();
    if (after < before) endRemoveRows();
    if (after > 0) emit dataChanged(index(0, 0), index(after - 1, columnCount() - 1));
}

void TableModel::wrapTitles(bool wrap) {
    if (wrap == wrapped_) return;
    wrapped_ = wrap;
    emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
}

QString TableModel::title(int column, bool wrapped) const {
    constexpr qsizetype longestTitle = 40; // it may be a variant's name
    QString text = qt(table_.columns[column].title);
    if (text.size() > longestTitle) text = text.left(longestTitle - 1) + "…";
    const qsizetype space = titleBreak(text);
    return wrapped && space > 0 ? text.replace(space, 1, '\n') : text;
}

const Table::Row& TableModel::row(int index) const {
    const auto [entry, fresh] = rows_.try_emplace(index);
    if (fresh) entry->second = table_.row(index);
    return entry->second;
}

int TableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.rowCount);
}

int TableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(table_.columns.size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid()) return {};
    if (role == Qt::TextAlignmentRole) return alignmentOf(index.column());
    if (role != Qt::DisplayRole && role != Qt::ToolTipRole) return {};
    const QString text = qt(row(index.row()).cells[index.column()]);
    return role == Qt::ToolTipRole ? literalTip(text) : text;
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation != Qt::Horizontal || section < 0 || section >= columnCount()) return {};
    if (role == Qt::DisplayRole) return title(section, wrapped_);
    if (role == Qt::AccessibleTextRole) return qt(table_.columns[section].title);
    if (role == Qt::ToolTipRole) return literalTip(qt(table_.columns[section].help));
    return role == Qt::TextAlignmentRole ? alignmentOf(section, Qt::AlignBottom) : QVariant();
}

} // namespace banditlab
