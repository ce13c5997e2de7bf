#pragma once

#include <span>
#include <vector>

#include "core/posterior/totals.h"

// Whether users were divided as was meant. If not, the field calls it a sample ratio mismatch.
namespace banditlab {

struct SplitCheck {
    double pValue = 1;     ///< against the planned split, or an even one if none is given
    bool mismatch = false; ///< the split that was meant was not kept, which withholds the winner
    bool uneven = false;   ///< the traffic is not even, and there is no sign that it was meant to be
};

/// Whether every variant has so nearly an equal share of the visitors that an equal one was surely meant.
bool isNearlyEven(std::span<const Totals> variants);
/// Against the planned weights, or an even split if there are none.
SplitCheck checkSplit(std::span<const Totals> variants, const std::vector<double>& planned);

} // namespace banditlab
