#pragma once

#include "core/tables/rows.h"

namespace banditlab {

/// What a column holds in a sheet's first rows. A stray cell or a total row does not change its kind.
struct ColumnContents {
    int numbers = 0;
    int zerosAndOnes = 0; ///< among those
    int flagWords = 0;    ///< yes, no, TRUE and the like
    int texts = 0;
    int broken = 0; ///< errors, which say nothing of its kind
    double sum = 0;

    int filled() const { return numbers + flagWords + texts + broken; }
    bool isCount() const { return numbers > 0 || texts + flagWords == 0; }
    bool isOutcome() const { return zerosAndOnes + flagWords > texts && zerosAndOnes == numbers; }
    bool isText() const { return texts > numbers + flagWords; }
};

std::vector<ColumnContents> contentsOf(std::span<const KeptRow> sample, std::size_t columns);

/// Whether it has one value throughout, blanks aside.
bool isConstant(std::span<const KeptRow> sample, std::size_t column);

/// Whether it has a few values, at least two, that recur.
bool holdsGroups(std::span<const KeptRow> sample, std::size_t column);

/// Whether nearly every row has a date in it. A number, such as 20260302 or a spreadsheet's count of days, is
/// taken for one only on request.
bool holdsDates(std::span<const KeptRow> sample, std::size_t column, bool numbersToo);

/// Whether two rows that differ in the keys have the same day in it.
bool sharesADay(std::span<const KeptRow> sample, std::size_t column, std::span<const std::size_t> keys);

/// Whether each combination of the keys has exactly one row with outcome 0, and one with outcome 1.
bool hasARowForEachOutcome(std::span<const KeptRow> sample, std::size_t outcome,
                           std::span<const std::size_t> keys);

} // namespace banditlab
