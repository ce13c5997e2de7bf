#pragma once

#include <compare>
#include <map>

#include "core/import/filter.h"
#include "core/import/import_options.h"
#include "core/tables/cell_values.h"

namespace banditlab {

/// Holds the cells of one column to a filter: numbers and dates by their value, and the rest as text.
class CellMatcher {
public:
    enum class Answer { Yes, No, NotComparable, DependsOnDecimalMark, DependsOnDateOrder };

    /// The sample is the column's first cells, which may show how it writes its dates. Throws InputError for a
    /// value that has no order, where one is needed.
    CellMatcher(Filter filter, const Sheet& sheet, const ImportOptions& options, std::span<const Cell> sample);

    const Filter& filter() const { return filter_; }
    Answer operator()(Cell cell);

private:
    /// `order` is that of the cell against the value: unordered if they merely differ.
    Answer answerFor(std::partial_ordering order) const;
    bool comparesAsNumber(std::string_view text, bool stored) const;
    bool isSameText(std::string_view text) const;
    Answer byNumber(const Number& number) const;
    Answer byDate(const std::string& key) const;

    Filter filter_;
    const ImportOptions& options_;
    bool from1904_;
    Number number_;
    bool isDate_ = false;
    DateStyle style_;
    std::map<std::string, Answer, std::less<>> days_; ///< those met so far, since reading a date is slow
    std::string scratch_;
};

} // namespace banditlab
