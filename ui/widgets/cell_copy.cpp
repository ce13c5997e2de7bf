#include "ui/widgets/cell_copy.h"

#include <map>

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QRegularExpression>
#include <QTableView>

#include "core/tables/data_table.h"

namespace banditlab {
namespace {

// A figure such as +1.6% is no formula, so it goes without the mark that would make it text. A name never does.
QString cellText(const QString& text, bool isName) {
    static const QRegularExpression figure(R"(\A[+-][\d,.]+%?\z)");
    if (!isName && figure.match(text).hasMatch()) return text;
    return QString::fromStdString(csvLine({text.toStdString()}, '\t')).chopped(1);
}

QString columnTitle(const QAbstractItemModel& model, int column) {
    const QVariant unshortened = model.headerData(column, Qt::Horizontal, Qt::AccessibleTextRole);
    return (unshortened.isValid() ? unshortened : model.headerData(column, Qt::Horizontal)).toString();
}

enum class CopyExtent { Selection, WholeTable };

void copy(const QTableView* table, CopyExtent extent) {
    constexpr int headerRow = -1;
    const QAbstractItemModel& model = *table->model();
    const QItemSelectionModel& selection = *table->selectionModel();
    const bool whole = extent == CopyExtent::WholeTable || !selection.hasSelection();
    std::map<int, QStringList> lines;
    for (int column = 0; column < model.columnCount(); ++column) {
        if (table->isColumnHidden(column) || (!whole && !selection.columnIntersectsSelection(column))) continue;
        if (whole) lines[headerRow] << cellText(columnTitle(model, column), /*isName=*/true);
        for (int row = 0; row < model.rowCount(); ++row)
            if (whole || selection.rowIntersectsSelection(row))
                lines[row] << cellText(model.index(row, column).data().toString(), /*isName=*/column == 0);
    }
    QString text;
    for (const auto& [row, cells] : lines) text.append(cells.join('\t')).append('\n');
    QApplication::clipboard()->setText(text);
}

} // namespace

void makeCopyable(QTableView* table) {
    table->setContextMenuPolicy(Qt::ActionsContextMenu);
    table
        ->addAction(QTableView::tr("Copy"), QKeySequence::Copy, table,
                    [table] { copy(table, CopyExtent::Selection); })
        ->setShortcutContext(Qt::WidgetShortcut);
    table->addAction(QTableView::tr("Copy the whole table"), table,
                     [table] { copy(table, CopyExtent::WholeTable); });
}

} // namespace banditlab
