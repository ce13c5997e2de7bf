#pragma once

#include "core/import/import_totals.h"
#include "core/import/layout.h"

namespace banditlab {

/// Throws InputError, quoting the cell and naming its place.
[[noreturn]] void refuseCell(const Sheet& sheet, const Layout& layout, const Row& row, Layout::Column column,
                             std::string_view cause);

/// Finds which variant, day and segment each row of a sheet belongs to, within the limits.
class RowKeys {
public:
    RowKeys(const Sheet& sheet, const Layout& layout, const ImportOptions& options, ImportTotals& totals);

    /// Blank if the row names no variant. It is valid until the next call.
    std::string_view nameOf(const Row& row, const Layout::Source& source);
    CellKey of(const Row& row, std::string_view variant);
    /// Asks which rows are meant, if those seen belong to several experiments or metrics.
    void checkScopes() const;

private:
    Dataset::Index dayOf(const Row& row);
    Dataset::Index segmentOf(const Row& row);
    void checkConstants(const Row& row) const;

    const Sheet& sheet_;
    const Layout& layout_;
    const ImportOptions& options_;
    ImportTotals& totals_;
    std::vector<NumberedNames*> scopes_; ///< the values seen in each such column, in any sheet
    NumberedNames segmentTexts_;
    std::vector<bool> meansEveryone_; ///< for each of those
    std::string scratch_;
    std::string joinedName_;
};

} // namespace banditlab
