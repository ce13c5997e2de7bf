#include "core/view/report.h"

#include <algorithm>
#include <utility>

namespace banditlab {
namespace {

constexpr std::size_t mostRows = 16;

enum class Columns { Main, Technical };

/// The first column names the rows, so it is in both.
Report::Excerpt excerptOf(const Table& whole, Columns which) {
    std::vector<std::size_t> kept;
    Table part;
    for (std::size_t column = 0; column < whole.columns.size(); ++column) {
        if (column > 0 && whole.columns[column].technical != (which == Columns::Technical)) continue;
        kept.push_back(column);
        part.columns.push_back(whole.columns[column]);
    }
    std::vector<Table::Row> rows;
    for (std::size_t i = 0; i < std::min(whole.rowCount, mostRows); ++i) {
        Table::Row& row = rows.emplace_back(whole.row(i));
        const std::vector<std::string> cells = std::exchange(row.cells, {});
        for (const std::size_t column : kept) row.cells.push_back(cells[column]);
    }
    return {withRows(std::move(part), std::move(rows)), whole.rowCount};
}

} // namespace

void Report::addTable(const Table& whole) {
    if (table.allRows == 0)
        table = excerptOf(whole, Columns::Main);
    else
        more.push_back(excerptOf(whole, Columns::Main));
    if (std::ranges::any_of(whole.columns, &Table::Column::technical))
        more.push_back(excerptOf(whole, Columns::Technical));
}

} // namespace banditlab
