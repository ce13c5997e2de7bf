#include "core/import/column_picker.h"

#include <algorithm>

#include <fmt/format.h>

namespace banditlab {

using Column = ColumnPicker::Column;

Column ColumnPicker::named(const std::string& name, const std::string& option) const {
    const Columns found = header_.find(name);
    if (found.size() == 1) return found.front();
    if (!found.empty())
        throw ImportQuestion(sheet_.title(), fmt::format("several columns are called \"{}\".", name), option,
                             choicesOf(found));
    constexpr std::size_t mostListed = 40;
    const std::size_t listed = std::min(header_.names.size(), mostListed);
    throw MissingColumn(sheet_.title(),
                        fmt::format("no column is called \"{}\". The columns are: {:.60}.", name,
                                    fmt::join(std::span(header_.names).first(listed), ", ")),
                        option);
}

std::string ColumnPicker::nameOf(Column column) const {
    return std::ranges::count(header_.names, header_.names[column]) == 1 ? header_.names[column]
                                                                         : fmt::format("Column {}", column + 1);
}

std::vector<ImportChoice> ColumnPicker::choicesOf(const Columns& columns) const {
    std::vector<ImportChoice> choices;
    for (const Column column : columns) choices.push_back({nameOf(column), header_.names[column]});
    return choices;
}

Column ColumnPicker::only(const Columns& candidates, const Columns& possible, const std::string& option,
                          const std::string& what) const {
    if (candidates.size() == 1) return candidates.front();
    const std::string question = fmt::format("which column holds {}?", what);
    if (candidates.empty()) throw MissingColumn(sheet_.title(), question, option, choicesOf(possible));
    throw ImportQuestion(sheet_.title(), question, option, choicesOf(candidates));
}

Column ColumnPicker::take(Column column, std::optional<std::string>& chosen) {
    taken_.insert(column);
    chosen = nameOf(column);
    return column;
}

} // namespace banditlab
