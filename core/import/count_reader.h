#pragma once

#include "core/import/import_totals.h"
#include "core/import/layout.h"
#include "core/tables/cell_values.h"

namespace banditlab {

/// Which of a row's two counts are blank.
struct BlankCounts {
    bool conversions = false;
    bool visitors = false;
};

/// Reads a row's counts with each decimal mark, and notes in the totals which mark they speak for.
class CountReader {
public:
    CountReader(const Sheet& sheet, const Layout& layout, const ImportOptions& options, ImportTotals& totals);

    /// Notes what the columns other than counts say about the decimal mark.
    void survey(const Row& row);
    /// A blank count reads as 0. Throws InputError for a cell that is not a count.
    RowCounts read(const Row& row, const Layout::Source& source, BlankCounts blank);

private:
    /// Visitors must be whole, and conversions need not be.
    enum class Kind { Visitors, Conversions };
    /// One cell, with each decimal mark.
    struct Readings {
        double point = 0;
        double comma = 0;
    };

    Readings readCell(const Row& row, Layout::Column column, Kind kind);
    Readings readConversions(const Row& row, Layout::Column column, Readings visitors);
    void refuseMoney(const Row& row, Layout::Column column, const Number& number) const;
    [[noreturn]] void refuse(const Row& row, Layout::Column column, std::string_view cause) const;

    const Sheet& sheet_;
    const Layout& layout_;
    const ImportOptions& options_;
    ImportTotals& totals_;
    bool mayBeMoney_ = false;
};

} // namespace banditlab
