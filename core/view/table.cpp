#include "core/view/table.h"

#include <algorithm>

#include <fmt/format.h>

namespace banditlab {
namespace {

// fmt pads by the columns that text takes in a terminal, which is not its size in bytes.
std::size_t displayWidth(const std::string& text) {
    return 2 * text.size() - fmt::formatted_size("{:<{}}", text, text.size());
}

} // namespace

Table::Column technicalColumn(std::string title, std::string help) {
    return {.title = std::move(title), .help = std::move(help), .technical = true};
}

Table withRows(Table table, std::vector<Table::Row> rows) {
    table.rowCount = rows.size();
    table.row = [rows = std::move(rows)](std::size_t index) { return rows[index]; };
    return table;
}

std::string tableText(const Table& table) {
    std::vector<std::vector<std::string>> lines(1);
    for (const Table::Column& column : table.columns) lines.front().push_back(column.title);
    for (std::size_t i = 0; i < table.rowCount; ++i) lines.push_back(table.row(i).cells);

    std::vector<std::size_t> widths(table.columns.size());
    for (const auto& cells : lines)
        for (std::size_t i = 0; i < cells.size(); ++i) widths[i] = std::max(widths[i], displayWidth(cells[i]));

    std::string text;
    for (const auto& cells : lines) {
        text += fmt::format("{:<{}}", cells.front(), widths.front());
        for (std::size_t i = 1; i < cells.size(); ++i) text += fmt::format("  {:>{}}", cells[i], widths[i]);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

} // namespace banditlab
