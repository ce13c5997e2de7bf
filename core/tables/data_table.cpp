#include "core/tables/data_table.h"

#include <cmath>

#include <fmt/format.h>

#include "core/base/overloaded.h"

namespace banditlab {
namespace {

std::string textCell(const std::string& text, char separator) {
    std::string cell = startsFormula(text) ? "'" : "";
    const bool quoted = text.find_first_of(std::string("\"\r\n\t;") + separator) != std::string::npos;
    for (const char c : text) {
        if (c == '"') cell += '"'; // CSV doubles a quote
        cell += c;
    }
    return quoted ? fmt::format("\"{}\"", cell) : cell;
}

std::string numberCell(double number) {
    if (!std::isfinite(number)) return {};
    const std::string text = fmt::format("{}", number);
    // Where a point separates thousands, 1.234 has a second reading, and 1.2340 has not.
    const bool threeDecimals = text.size() > 4 && text[text.size() - 4] == '.';
    return threeDecimals ? text + '0' : text;
}

} // namespace

bool startsFormula(std::string_view text) {
    const std::size_t start = text.find_first_not_of(" \t\r\n");
    return start != std::string_view::npos && text.find_first_of("=+-@") == start;
}

std::string csvLine(const DataTable::Line& line, char separator) {
    std::vector<std::string> cells;
    for (const DataTable::Value& value : line)
        cells.push_back(
            std::visit(Overloaded{[](std::monostate) { return std::string(); },
                                  [](double number) { return numberCell(number); },
                                  [=](const std::string& text) { return textCell(text, separator); }},
                       value));
    return fmt::format("{}\n", fmt::join(cells, std::string(1, separator)));
}

std::string csvText(const DataTable& table) {
    std::string text;
    for (const DataTable::Line& line : table.lines) text += csvLine(line);
    return text;
}

} // namespace banditlab
