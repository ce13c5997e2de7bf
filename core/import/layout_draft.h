#pragma once

#include <limits>

#include "core/import/column_contents.h"
#include "core/import/column_picker.h"
#include "core/import/layout.h"
#include "core/import/vocabulary.h"

namespace banditlab {

/// A sheet's layout while it is being chosen, and all that the choice goes by.
struct LayoutDraft {
    using Column = Layout::Column;
    using Columns = std::vector<Column>;

    LayoutDraft(const Sheet& ofSheet, Header header, FirstRows firstRows, const ImportOptions& given,
                ImportOptions& settled);
    LayoutDraft(const LayoutDraft&) = delete; // its picker points into its layout
    LayoutDraft& operator=(const LayoutDraft&) = delete;

    const std::string& headerOf(Column column) const { return layout.header.names[column]; }
    /// Whether an option's value is "none", and no column is called that.
    bool meansNoColumn(const std::string& name) const;
    /// The column that an option's value names, unless it means no column.
    std::optional<Column> namedOrNone(const std::string& name, const std::string& option) const;
    /// Whether it names experiments or metrics, and no filter has picked one of them.
    bool isScope(Column column) const;
    /// Whether its contents could serve in the role.
    bool suits(Role role, Column column) const;
    /// The free columns whose headers name the role most surely.
    Columns bestFor(Role role, int worstRank = std::numeric_limits<int>::max()) const;

    const Sheet& sheet;
    FirstRows sample;
    const ImportOptions& options; ///< what the user has given
    ImportOptions& chosen;        ///< the roles that are settled so far
    Layout layout;
    std::vector<ColumnContents> contents;
    ColumnPicker picker;
};

} // namespace banditlab
