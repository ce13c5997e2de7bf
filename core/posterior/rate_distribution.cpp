#include "core/posterior/rate_distribution.h"

#include <algorithm>

#include "core/numeric/logistic.h"
#include "core/numeric/root.h"
#include "core/posterior/maximum_sweep.h"

namespace banditlab {

RateDistribution::RateDistribution(std::span<const Beta> posteriors, Goal goal) {
    // The lowest rate is one minus the highest of the mirrored rates, which negates the logit.
    const bool mirror = goal == Goal::Lowest;
    std::vector<Beta> shapes(posteriors.begin(), posteriors.end());
    if (mirror) std::ranges::transform(shapes, shapes.begin(), &Beta::mirrored);

    for (MaximumSweep sweep(shapes, MaximumSweep::Use::Interpolate); sweep.next();) {
        MaximumSweep::Panel panel = sweep.panel();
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
    }
    if (mirror) return;
    std::ranges::reverse(edges_);
    std::ranges::reverse(cdf_);
    std::ranges::reverse(density_);
}

double RateDistribution::evaluate(const std::vector<NodeValues>& pieces, double logit) const {
    const auto piece = std::ranges::upper_bound(edges_, logit) - edges_.begin() - 1;
    const double left = edges_[piece];
    return PanelRule::evaluate(pieces[piece], 2 * (logit - left) / (edges_[piece + 1] - left) - 1);
}

double RateDistribution::cdf(double logit) const {
    if (logit >= edges_.back()) return 1;
    return logit > edges_.front() ? evaluate(cdf_, logit) : 0;
}

double RateDistribution::density(double logit) const {
    return logit > edges_.front() && logit < edges_.back() ? evaluate(density_, logit) : 0;
}

double RateDistribution::logitQuantile(double probability) const {
    const auto rising = [this](double logit) { return cdf(logit); };
    const auto above = std::ranges::lower_bound(edges_.begin() + 1, edges_.end() - 1, probability, {}, rising);
    return solveRising(rising, probability, *(above - 1), *above);
}

double RateDistribution::quantile(double probability) const {
    return logistic(logitQuantile(probability));
}

} // namespace banditlab
