#pragma once

#include "core/import/import_totals.h"
#include "core/import/layout.h"

namespace banditlab {

/// Passes a sheet's rows of counts on to the tallies, except a total that does not say that it is one. Such a
/// row has no label, stands first or last among its variant's rows, and equals the sum of the others.
class UnlabelledTotals {
public:
    UnlabelledTotals(const Sheet& sheet, const Layout& layout, const ImportOptions& options,
                     ImportTotals& totals)
        : sheet_(sheet), layout_(layout), options_(options), totals_(totals) {}

    void add(const Row& row, const CellKey& key, const RowCounts& counts);
    /// Counts or leaves out each row that is still held back.
    void finish();

    /// Of the variant's rows so far, with any that are held back.
    RowCounts sumOf(std::size_t variant) const;

private:
    /// Held back until the sum of the others is known.
    struct HeldRow {
        CellKey key;
        RowCounts counts;
        std::int64_t line;
    };
    struct VariantRows {
        Sequence point; ///< all of them, as read with a decimal point
        Sequence comma;
        std::optional<HeldRow> first;
        std::optional<HeldRow> last;

        /// Whether so many times the row make the sum of all the rows, itself among them.
        bool sumIsMultipleOf(const std::optional<HeldRow>& row, double times) const;
    };

    bool hasNoLabel(const Row& row, const CellKey& key) const;
    bool mayHaveATotal(const VariantRows& rows) const;

    const Sheet& sheet_;
    const Layout& layout_;
    const ImportOptions& options_;
    ImportTotals& totals_;
    std::vector<VariantRows> rows_; ///< by variant
};

} // namespace banditlab
