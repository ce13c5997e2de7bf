#pragma once

#include <exception>

#include "core/import/count_reader.h"
#include "core/import/row_keys.h"
#include "core/import/row_selection.h"
#include "core/import/unlabelled_totals.h"
#include "core/tables/cell_values.h"

namespace banditlab {

/// Adds the rows of one sheet to the totals, or says why not.
class RowCounter {
public:
    RowCounter(Sheet sheet, Layout layout, std::span<const KeptRow> sample, const ImportOptions& options,
               ImportTotals& totals);

    /// Notes what the columns other than counts say about the decimal mark.
    void survey(const Row& row) { reader_.survey(row); }
    void add(const Row& row);
    void finish();

    /// The variants that this sheet has rows for.
    std::vector<Dataset::Index> variants() const;

private:
    bool hasName(const Row& row) { return !isBlankName(keys_.nameOf(row, layout_.sources.front())); }
    bool hasTotalForName(const Row& row) const;
    void refuseBrokenCells(const Row& row) const;
    bool isTotalCell(const Row& row, Layout::Column column) const;
    bool isTotalRow(const Row& row) const;
    void checkWidth(const Row& row) const;
    void addVisitor(const Row& row, const Layout::Source& source);
    void countVisitor(const Row& row, const Layout::Source& source, bool converted);
    void addCounts(const Row& row, const Layout::Source& source);
    void count(const Row& row, const Layout::Source& source, const RowCounts& counts);
    std::optional<CellKey> keyOf(const Row& row, const Layout::Source& source, double visitors);

    bool isKnownVariant(const Row& row);
    bool isSummary(const Row& row, const RowCounts& counts);
    void checkRepeatedHeader(const Row& row) const;

    /// Whether to go on with a zero in place of the blank.
    bool fillBlank(const Row& row, Layout::Column column, double visitors);
    void leaveOutNonData(const Row& row, Layout::Column column);
    [[noreturn]] void refuse(const Row& row, Layout::Column column, std::string_view cause) const {
        refuseCell(sheet_, layout_, row, column, cause);
    }
    void leaveOut(const Row& row, std::string_view reason, double visitors = 0) {
        totals_.leftOut.add(sheet_, row.line, reason, visitors);
    }

    Sheet sheet_;
    Layout layout_;
    const ImportOptions& options_;
    ImportTotals& totals_;
    RowKeys keys_;
    RowSelection selection_;
    CountReader reader_;
    UnlabelledTotals unlabelledTotals_;
    std::vector<Layout::Column> usedColumns_;
    std::vector<bool> variantSeen_;

    bool dataSeen_ = false;
    bool commentSinceData_ = false;
    bool onlyFractions_ = true; ///< no row has had one conversion or more
    bool anyFraction_ = false;  ///< a row with many visitors has had some part of a conversion

    /// Text where a count should be is a footnote if no data follows it, and otherwise this error.
    std::exception_ptr errorIfDataFollows_;
};

} // namespace banditlab
