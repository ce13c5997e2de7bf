#pragma once

#include "core/import/cell_matcher.h"
#include "core/import/import_totals.h"
#include "core/import/layout.h"

namespace banditlab {

/// Decides which rows of a sheet the user means: those that the filters keep, and that the workbook shows.
class RowSelection {
public:
    RowSelection(const Sheet& sheet, const Layout& layout, std::span<const KeptRow> sample,
                 const ImportOptions& options, ImportTotals& totals);

    /// Why the row is left out, if it is. One that is in doubt passes, since it may yet prove to be a footnote.
    std::optional<std::string_view> whyExcluded(const Row& row);
    /// For the row last passed, as it is counted: throws if it was in doubt.
    void confirm(const Row& row);
    /// Whether a filter asks for this very cell, even if it reads like a total.
    bool isAskedFor(const Row& row, Layout::Column column) const;

private:
    struct Doubt {
        std::size_t filter;
        CellMatcher::Answer answer;
    };

    bool passesFilters(const Row& row);
    bool holdsForAnotherValue(std::size_t filter) const;
    bool mayIncludeFilteredRows(const Row& row) const;
    CellMatcher::Answer match(std::size_t filter, const Row& row);

    const Sheet& sheet_;
    const Layout& layout_;
    const ImportOptions& options_;
    ImportTotals& totals_;
    std::vector<CellMatcher> matchers_; ///< for each of the layout's filters
    std::vector<bool> holds_;           ///< for each, in the latest row
    std::optional<Doubt> doubt_;
};

/// The conditions that the rows met, in words. Throws InputError if a filter asks for a value that no row has.
std::vector<std::string> describeSelection(ImportTotals& totals, const ImportOptions& options);

} // namespace banditlab
