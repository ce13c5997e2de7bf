#pragma once

#include <string>
#include <variant>
#include <vector>

// Figures for other programs to read.
namespace banditlab {

struct DataTable {
    using Value = std::variant<std::monostate, double, std::string>;
    using Line = std::vector<Value>;

    std::vector<Line> lines; ///< the header first
};

/// Whether a spreadsheet would compute this text, rather than show it.
bool startsFormula(std::string_view text);

/// Text that would be a formula gets a leading apostrophe, which is how spreadsheets mark text.
std::string csvLine(const DataTable::Line& line, char separator = ',');
std::string csvText(const DataTable& table);

} // namespace banditlab
