#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/analysis/dataset.h"
#include "core/tables/rows.h"

namespace banditlab {

enum class DateOrder { DayFirst, MonthFirst };

inline DateOrder opposite(DateOrder order) {
    return order == DateOrder::DayFirst ? DateOrder::MonthFirst : DateOrder::DayFirst;
}

/// The part of a cell that names the day, so that all times of one day have the same key. It may point into
/// `scratch`.
std::string_view dayKey(std::string_view text, bool from1904, std::string& scratch);

/// The days that a key stands for: one, or a whole week, month or quarter.
struct DaySpan {
    /// Spans can be compared only on the same scale.
    enum class Scale { Calendar, NoYear, Numbered };

    Dataset::Period first;
    double days = 1;
    Scale scale = Scale::Calendar;
};

/// How one column writes its dates.
struct DateStyle {
    std::optional<DateOrder> order; ///< none if every key reads both ways
    bool shortYears = false;        ///< Oct-23 is a month, and not a day
};

/// Keys that are no dates are ignored.
DateStyle dateStyleOf(std::span<const std::string> keys);
std::optional<DaySpan> readDate(const std::string& key, DateOrder order, bool shortYears);
/// Whether it can only be meant as a date: it has a whole year, and no word but a month, a week or a quarter.
bool isPlainlyADate(const std::string& text);

struct DateReading {
    std::vector<Dataset::Period> days;     ///< for each key; empty if any is unreadable
    std::optional<std::size_t> unreadable; ///< the first such key
    /// Whether the keys also read the other way round, in a different order of time. The reading given is
    /// then the one that spans fewer days.
    bool ambiguous = false;
    DateOrder order = DateOrder::DayFirst;
};

/// Reads a column's keys together, since one date may settle the order of day and month for all.
DateReading readDates(std::span<const std::string> keys, std::optional<DateOrder> order);

} // namespace banditlab
