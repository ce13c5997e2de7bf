#pragma once

#include "core/sim/run_view.h"
#include "core/view/chart.h"

namespace banditlab {

/// Acts out the view's last user served, which it must have, as `phase` goes from 0 to 1: a draw falls from
/// each curve, the highest wins, the user converts or not, and the curves move to where they are now.
Chart servedUserChart(const RunView& view, double phase, bool hideTrueRates);

} // namespace banditlab
