#include "core/import/unlabelled_totals.h"

#include <algorithm>
#include <cmath>

#include "core/tables/cell_values.h"

namespace banditlab {

void UnlabelledTotals::add(const Row& row, const CellKey& key, const RowCounts& counts) {
    if (key.variant >= rows_.size()) rows_.resize(key.variant + 1);
    VariantRows& rows = rows_[key.variant];
    rows.point.append(Sequence::of(counts.point));
    rows.comma.append(Sequence::of(counts.comma));
    if (rows.last) { // it was not the last after all
        totals_.tallies.add(rows.last->key, rows.last->counts);
        rows.last.reset();
    }
    if (!hasNoLabel(row, key))
        totals_.tallies.add(key, counts);
    else if (rows.point.rows == 1)
        rows.first = {key, counts, row.line};
    else
        rows.last = {key, counts, row.line};
}

RowCounts UnlabelledTotals::sumOf(std::size_t variant) const {
    if (variant >= rows_.size()) return {};
    return {rows_[variant].point.sum, rows_[variant].comma.sum};
}

bool UnlabelledTotals::hasNoLabel(const Row& row, const CellKey& key) const {
    if (layout_.date) return key.day == Dataset::none && !totals_.daysGivenUp;
    return layout_.variant.empty() && key.segment == Dataset::none &&
           std::ranges::all_of(row.cells, [](const Cell& cell) {
               return isBlankValue(cell.text) || isValue(cell) || cell.text.ends_with('%');
           });
}

bool UnlabelledTotals::VariantRows::sumIsMultipleOf(const std::optional<HeldRow>& row, double times) const {
    constexpr double conversionsTolerance = 0.1; // unlike visitors, they need not be whole
    const auto fits = [&](Counts own, Counts all) {
        return own.visitors > 0 && times * own.visitors == all.visitors &&
               std::abs(times * own.conversions - all.conversions) < conversionsTolerance;
    };
    return row && (fits(row->counts.point, point.sum) || fits(row->counts.comma, comma.sum));
}

bool UnlabelledTotals::mayHaveATotal(const VariantRows& rows) const {
    if (layout_.date) return true;
    // With no dates, 1, 2, 3 may be running totals as well as a sum; the user is asked about those first.
    return rows.point.rows > 2 && (!rows.point.isMonotone() || options_.runningTotals == false);
}

void UnlabelledTotals::finish() {
    for (const VariantRows& rows : rows_) {
        // One total doubles the sum of all the rows, and a total at each end triples it.
        const bool totalAtEachEnd =
            rows.point.rows > 3 && rows.sumIsMultipleOf(rows.first, 3) && rows.sumIsMultipleOf(rows.last, 3);
        const auto release = [&](const std::optional<HeldRow>& row, Tallies::Place place) {
            if (!row) return;
            if (mayHaveATotal(rows) && (totalAtEachEnd || rows.sumIsMultipleOf(row, 2)))
                totals_.leftOut.add(sheet_, row->line, "equal to the sum of the other rows");
            else
                totals_.tallies.add(row->key, row->counts, place);
        };
        release(rows.first, Tallies::Place::First);
        release(rows.last, Tallies::Place::Last);
    }
}

} // namespace banditlab
