#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace banditlab {

/// A table in plain text cells. The first column names the row; the others are figures.
struct Table {
    struct Column {
        std::string title;
        std::string help;
        bool technical = false; ///< a report sets it apart, for specialists

        bool operator==(const Column&) const = default;
    };
    struct Row {
        std::vector<std::string> cells;
        std::optional<std::size_t> colour; ///< a place in the palette
        std::optional<double> bar;         ///< from 0 to 1, drawn beside the last cell
        bool muted = false;
    };

    std::vector<Column> columns;
    std::size_t rowCount = 0;
    /// Rows are made on demand, since a window shows only a few of a thousand.
    std::function<Row(std::size_t)> row;
    std::size_t focus = 0; ///< the row to keep in view
};

Table::Column technicalColumn(std::string title, std::string help);

Table withRows(Table table, std::vector<Table::Row> rows);

/// Aligned for a terminal.
std::string tableText(const Table& table);

} // namespace banditlab
