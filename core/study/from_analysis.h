#pragma once

#include "core/analysis/analysis.h"
#include "core/analysis/dataset.h"
#include "core/sim/scenario.h"

// The analysis of a rate, as the start of a simulation or a plan.
namespace banditlab {

/// A scenario whose true rates are the judged variants' estimates, at the data's own traffic and as long again.
/// Past the limit of variants it keeps those likeliest to be best. A simulation always seeks the highest rate,
/// so where lower is better it counts the opposite outcome.
Scenario scenarioFrom(const Analysis& analysis, const Dataset& data, bool withEvidence);

/// The posteriors of the 20 judged variants likeliest to be best.
std::vector<Beta> posteriorsToPlanWith(const Analysis& analysis);

} // namespace banditlab
