#include "core/posterior/distribution.h"

#include <algorithm>

#include "core/numeric/root.h"
#include "core/posterior/maximum_sweep.h"

namespace banditlab {

Distribution::Distribution(std::span<const Posterior> posteriors, Goal goal)
    : scale_(scaleOf(posteriors.front())) {
    // For the lowest, the sweep's axis is reversed. It is turned back here.
    const bool mirror = goal == Goal::Lowest;
    sweepMaximum(posteriors, goal, PanelUse::Interpolate, [&](SweptPanel panel) {
        for (double& value : panel.density) value *= 2 / (panel.right - panel.left);
        if (mirror) {
            for (double& value : panel.cdf) value = 1 - value;
            std::ranges::reverse(panel.cdf);
            std::ranges::reverse(panel.density);
        }
        if (edges_.empty()) edges_.push_back(mirror ? -panel.right : panel.right);
        edges_.push_back(mirror ? -panel.left : panel.left);
        cdf_.push_back(PanelRule::get().fit(panel.cdf));
        density_.push_back(PanelRule::get().fit(panel.density));
    });
    if (mirror) return;
    std::ranges::reverse(edges_);
    std::ranges::reverse(cdf_);
    std::ranges::reverse(density_);
}

double Distribution::evaluate(const std::vector<NodeValues>& pieces, double position) const {
    const auto piece = std::ranges::upper_bound(edges_, position) - edges_.begin() - 1;
    const double left = edges_[piece];
    return PanelRule::evaluate(pieces[piece], 2 * (position - left) / (edges_[piece + 1] - left) - 1);
}

double Distribution::cdfAt(double position) const {
    if (position >= edges_.back()) return 1;
    return position > edges_.front() ? evaluate(cdf_, position) : 0;
}

double Distribution::densityAt(double position) const {
    return position > edges_.front() && position < edges_.back() ? evaluate(density_, position) : 0;
}

double Distribution::positionQuantile(double probability) const {
    const auto rising = [this](double position) { return cdfAt(position); };
    const auto above = std::ranges::lower_bound(edges_.begin() + 1, edges_.end() - 1, probability, {}, rising);
    return solveRising(rising, probability, *(above - 1), *above);
}

} // namespace banditlab
