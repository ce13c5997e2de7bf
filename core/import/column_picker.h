#pragma once

#include <set>

#include "core/import/layout.h"

namespace banditlab {

/// Hands out a sheet's columns, each to one role, and asks the user where the choice is not plain.
class ColumnPicker {
public:
    using Column = Layout::Column;
    using Columns = std::vector<Column>;

    ColumnPicker(const Sheet& sheet, const Header& header) : sheet_(sheet), header_(header) {}

    /// The column that the user means by this value of an option.
    Column named(const std::string& name, const std::string& option) const;
    /// As an option would give it. A header that is there twice goes by its number.
    std::string nameOf(Column column) const;
    std::vector<ImportChoice> choicesOf(const Columns& columns) const;

    /// Those not yet taken that pass the test.
    template <class Test>
    Columns free(Test test) const {
        Columns columns;
        for (Column column = 0; column < header_.names.size(); ++column)
            if (!taken_.contains(column) && test(column)) columns.push_back(column);
        return columns;
    }
    /// The only candidate, or else a question. With no candidate, it offers all that are possible.
    Column only(const Columns& candidates, const Columns& possible, const std::string& option,
                const std::string& what) const;

    void take(Column column) { taken_.insert(column); }
    /// It also writes the column's name to `chosen`.
    Column take(Column column, std::optional<std::string>& chosen);

private:
    const Sheet& sheet_;
    const Header& header_;
    std::set<Column> taken_;
};

} // namespace banditlab
