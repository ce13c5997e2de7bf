#pragma once

#include "core/analysis/strata.h"
#include "core/base/progress.h"

namespace banditlab {

/// Many exports date a conversion when it happens, which may be days after the visit. While the split changes,
/// a variant that is losing traffic then gets conversions from visitors whom it no longer has.
struct LateConversions {
    double lag = 0;       ///< the likeliest share of conversions that each period passes on to the next
    bool evident = false; ///< whether the data rules out that there is none
    double weight = 1;    ///< the part of the evidence that is left, given that the lag is not known
};

/// Profiles the lag out of the likelihood. The weight makes the leader's lead over its closest rival equal
/// the signed root of the likelihood ratio.
LateConversions profileLag(const Strata& strata, Goal goal, const Progress& progress = {});

/// In standard errors: how far the variant with the best rate is ahead of its closest rival.
double leadOf(std::span<const Totals> totals, Goal goal);

} // namespace banditlab
