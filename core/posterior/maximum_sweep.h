#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/numeric/panel_rule.h"
#include "core/numeric/scale.h"
#include "core/posterior/goal.h"
#include "core/posterior/posterior.h"

// The distribution of the best of several posteriors, by composite Gauss-Legendre quadrature down their axis
// (see densities.h). Only densities are evaluated: each CDF is the integral of its panel's polynomial. Panels
// are sized by the narrowest posterior with mass in them, so no peak falls between nodes.
namespace banditlab {

struct SweptPanel {
    double left = 0; ///< positions on the axis, which is reversed where lower is better
    double right = 0;
    NodeValues values{};
    NodeValues cdf{};     ///< of the best position
    NodeValues density{}; ///< of the best position, over the panel's own [-1, 1]
};

/// Integrals over whole panels are exact on wider panels than interpolation within them is.
enum class PanelUse { Integrate, Interpolate };

/// Hands over each panel that has any mass, from the right. Returns each posterior's chance to be best.
std::vector<double> sweepMaximum(std::span<const Posterior> posteriors, Goal goal, PanelUse use,
                                 const std::function<void(const SweptPanel&)>& onPanel);

/// The scale of the axis that the sweep uses for this posterior's family.
Scale scaleOf(const Posterior& posterior);

} // namespace banditlab
