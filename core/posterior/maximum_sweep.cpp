#include "core/posterior/maximum_sweep.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "core/numeric/logistic.h"

namespace banditlab {
namespace {

constexpr double deviationsPerPanel = 4.5;
constexpr double logitsPerPanel = 2.5;
constexpr double panelTolerance = 2e-11;
constexpr int mostHalvings = 12;

} // namespace

MaximumSweep::MaximumSweep(std::span<const Beta> posteriors, Use use)
    : fineness_(use == Use::Interpolate ? 0.5 : 1) {
    contenders_.reserve(posteriors.size());
    for (const Beta& posterior : posteriors) {
        const LogitDensity curve(posterior);
        contenders_.push_back({curve, contenders_.size(), curve.upperEnd()});
    }
    std::ranges::sort(contenders_, std::greater{}, &Contender::upperEnd);
    panel_.left = contenders_.front().upperEnd;
}

// Densities bend where weight x rate is near 1 or above. Further out they are plain exponentials,
// and panels may grow with their distance.
double MaximumSweep::smoothEdge() const {
    const double beyond = std::abs(panel_.right) - std::log1p(activeWeight_);
    const double width = std::clamp(beyond * (panel_.right > 0 ? 0.6 : 1.5), logitsPerPanel, 800.0);
    return panel_.right - fineness_ * width;
}

// Over the angle asin(sqrt(rate)), a posterior's deviation is 1 / (2 sqrt(weight)) wherever it lies.
double MaximumSweep::resolvedEdge(double weight) const {
    const double step = fineness_ * deviationsPerPanel / (2 * std::sqrt(weight));
    const double angle = std::atan(std::exp(panel_.right / 2)) - step;
    return angle > 0 ? 2 * std::log(std::tan(angle)) : -std::numeric_limits<double>::infinity();
}

double MaximumSweep::chooseEdge() {
    double edge = active_ == 0 ? -std::numeric_limits<double>::infinity()
                               : std::max(smoothEdge(), resolvedEdge(activeWeight_));
    for (; active_ < contenders_.size() && contenders_[active_].upperEnd > edge; ++active_) {
        const Contender& newcomer = contenders_[active_];
        const double weight = newcomer.curve.shape().weight();
        if (weight <= activeWeight_) continue;
        const double before = std::exchange(activeWeight_, weight);
        const double narrower = std::max({edge, smoothEdge(), resolvedEdge(weight)});
        if (narrower >= newcomer.upperEnd) {
            activeWeight_ = before; // it starts with the next panel
            return newcomer.upperEnd;
        }
        edge = narrower;
    }
    return edge;
}

bool MaximumSweep::tryPanel() {
    const PanelRule& rule = PanelRule::get();
    const double centre = (panel_.left + panel_.right) / 2;
    const double half = (panel_.right - panel_.left) / 2;

    // Log densities are taken relative to the centre, and from the side where the rate is small,
    // which keeps ten digits at ten billion visitors.
    const bool upper = centre > 0;
    const double small = logistic(-std::abs(centre));
    NodeValues offset;
    NodeValues growth;
    NodeValues bend;
    for (std::size_t i = 0; i < panelNodes; ++i) offset[i] = (upper ? -half : half) * rule.nodes()[i];
    for (std::size_t i = 0; i < panelNodes / 2; ++i) {
        const std::size_t rising = upper ? i : panelNodes - 1 - i;
        growth[rising] = std::expm1(offset[rising]);
        growth[panelNodes - 1 - rising] = -growth[rising] / (1 + growth[rising]);
    }
    for (std::size_t i = 0; i < panelNodes; ++i) {
        bend[i] = std::log1p(small * growth[i]);
        const double scale = 1 / (1 + small * growth[i]);
        (upper ? panel_.complement : panel_.rate)[i] = small * (1 + growth[i]) * scale;
        (upper ? panel_.rate : panel_.complement)[i] = (1 - small) * scale;
    }

    panel_.cdf.fill(1);
    double cdfAtLeft = 1;
    const std::span active(contenders_.data(), active_);
    for (Contender& contender : active) {
        const Beta shape = contender.curve.shape();
        const double slope = upper ? shape.beta : shape.alpha;
        const double logAtCentre = contender.curve.logAt(centre);
        exhausted_ = exhausted_ || contender.curve.endsAbove(centre, logAtCentre);
        NodeValues density;
        for (std::size_t i = 0; i < panelNodes; ++i)
            density[i] = half * std::exp(logAtCentre + (slope * offset[i] - shape.weight() * bend[i]));
        const NodeValues above = rule.integralsAbove(density);
        for (std::size_t i = 0; i < panelNodes; ++i) {
            const double cdf = std::max(contender.cdf - above[i], 1e-30);
            contender.hazard[i] = density[i] / cdf;
            panel_.cdf[i] *= cdf;
        }
        contender.mass = rule.integral(density);
        cdfAtLeft *= std::max(contender.cdf - contender.mass, 0.0);
    }

    panel_.density.fill(0);
    for (Contender& contender : active) {
        NodeValues winning;
        for (std::size_t i = 0; i < panelNodes; ++i) {
            winning[i] = contender.hazard[i] * panel_.cdf[i];
            panel_.density[i] += winning[i];
        }
        contender.win = rule.integral(winning);
    }
    // The largest of many rates is narrower than any of them. If the panel is too wide for it, the chances
    // won here do not add up to the fall in its CDF.
    return std::abs(rule.integral(panel_.density) - (cdf_ - cdfAtLeft)) < panelTolerance;
}

bool MaximumSweep::next() {
    if (exhausted_) return false;
    panel_.right = panel_.left;
    panel_.left = chooseEdge();
    for (int halvings = 0; !tryPanel() && halvings < mostHalvings; ++halvings) {
        panel_.left = (panel_.left + panel_.right) / 2;
        exhausted_ = false;
    }
    cdf_ = 1;
    for (Contender& contender : std::span(contenders_.data(), active_)) {
        contender.chance += contender.win;
        contender.cdf = std::max(contender.cdf - contender.mass, 0.0);
        cdf_ *= contender.cdf;
    }
    exhausted_ = exhausted_ || !(cdf_ > 1e-12);
    return true;
}

std::vector<double> MaximumSweep::chances() const {
    std::vector<double> result(contenders_.size());
    for (const Contender& contender : contenders_) result[contender.index] = std::min(contender.chance, 1.0);
    return result;
}

} // namespace banditlab
