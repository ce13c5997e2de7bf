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
    Relative ///< a relative change, in percent with its sign
};

/// `brief` is for labels at line ends.
std::string valueText(double value, Unit unit, bool brief = false);

/// "70.1%", with more decimals for a rate near 0 or 1.
std::string rateText(double rate);
/// "68.7% – 72.6%", with enough decimals to tell the ends apart.
std::string intervalText(Interval interval);
/// With the decimals that the interval has.
std::string rateText(double rate, Interval interval);
/// With the decimals that suit the rate.
std::string lossText(double loss, double rate);

} // namespace banditlab
