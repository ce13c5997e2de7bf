#pragma once

#include <string>

#include "core/numeric/interval.h"

// Values as people read them, by their unit.
namespace banditlab {

enum class Unit {
    None, ///< the axis has no ticks
    Count,
    Days,
    Share,   ///< from 0 to 1, shown in percent; may be exactly 0 or 1
    Chance,  ///< the same, but never certain
    Rate,    ///< the same, with more decimals where it is small
    Amount,  ///< any number, such as revenue for each user
    Relative ///< a relative change, in percent with its sign
};

/// `brief` is for labels at line ends.
std::string valueText(double value, Unit unit, bool brief = false);

/// "70.1%", with more decimals for a rate near 0 or 1.
std::string rateText(double rate);
// These take a Rate or an Amount.

/// With enough decimals to tell the ends of its interval apart.
std::string estimateText(double value, Interval interval, Unit unit);
/// "68.7% – 72.6%", with the same decimals.
std::string intervalText(Interval interval, Unit unit);
/// A positive difference, with the decimals that suit values near `level`: "0.12 pt", or "0.034".
std::string differenceText(double difference, double level, Unit unit);

} // namespace banditlab
