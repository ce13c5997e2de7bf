#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/data/rows.h"
#include "core/stats/dataset.h"

class QDate;

namespace banditlab {

enum class DateOrder { DayFirst, MonthFirst };

Dataset::Period periodOf(QDate date);

/// The part of a cell that names the day, so that all times of one day have the same key. It may point into
/// `scratch`.
std::string_view dayKey(std::string_view text, bool from1904, std::string& scratch);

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
