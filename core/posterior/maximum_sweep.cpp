#include "core/posterior/maximum_sweep.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/posterior/densities.h"

namespace banditlab {
namespace {

constexpr double panelTolerance = 2e-11;
constexpr int mostHalvings = 12;
constexpr double negligibleMass = 1e-12;
constexpr double smallestCdf = 1e-30; // it is divided by

template <class Family>
using DensityOf = decltype(densityFor(Family(), Goal()));

template <class Family>
class MaximumSweep {
public:
    MaximumSweep(std::span<const Posterior> posteriors, Goal goal, PanelUse use)
        : fineness_(use == PanelUse::Interpolate ? 0.5 : 1) {
        contenders_.reserve(posteriors.size());
        for (const Posterior& posterior : posteriors) {
            const Density density(std::get<Family>(posterior), goal);
            contenders_.push_back({density, contenders_.size(), density.upperEnd()});
        }
        std::ranges::sort(contenders_, std::greater{}, &Contender::upperEnd);
        panel_.left = contenders_.front().upperEnd;
    }

    /// Moves to the next panel down. Returns false once no mass is left.
    bool next() {
        if (exhausted_) return false;
        panel_.right = panel_.left;
        panel_.left = chooseEdge();
        for (int halvings = 0; !tryPanel() && halvings < mostHalvings; ++halvings) {
            panel_.left = (panel_.left + panel_.right) / 2;
            exhausted_ = false;
        }
        cdf_ = 1;
        for (Contender& contender : active()) {
            contender.chance += contender.win;
            contender.cdf = std::max(contender.cdf - contender.mass, 0.0);
            cdf_ *= contender.cdf;
        }
        exhausted_ = exhausted_ || !(cdf_ > negligibleMass);
        return true;
    }

    const SweptPanel& panel() const { return panel_; }

    /// For each posterior, the chance that it is the best and lies in the panels so far.
    std::vector<double> chances() const {
        std::vector<double> result(contenders_.size());
        for (const Contender& contender : contenders_)
            result[contender.index] = std::min(contender.chance, 1.0);
        return result;
    }

private:
    using Density = DensityOf<Family>;

    struct Contender {
        Density density;
        std::size_t index;
        double upperEnd;
        double cdf = 1; ///< at the top of the panel
        double chance = 0;
        // Within the panel being tried:
        NodeValues hazard{}; ///< density over CDF
        double mass = 0;
        double win = 0;
    };

    std::span<Contender> active() { return {contenders_.data(), active_}; }

    /// Makes active those that have mass above the edge that it returns.
    double chooseEdge() {
        double edge = narrowest_ ? narrowest_->leftEdge(panel_.right, fineness_) : -HUGE_VAL;
        for (; active_ < contenders_.size() && contenders_[active_].upperEnd > edge; ++active_) {
            const Contender& newcomer = contenders_[active_];
            if (narrowest_ && newcomer.density.precision() <= narrowest_->precision()) continue;
            const double narrower = std::max(edge, newcomer.density.leftEdge(panel_.right, fineness_));
            if (narrower >= newcomer.upperEnd) return newcomer.upperEnd; // it starts with the next panel
            narrowest_ = &newcomer.density;
            edge = narrower;
        }
        return edge;
    }

    /// Fills the panel, and says whether it was narrow enough.
    bool tryPanel() {
        const PanelRule& rule = PanelRule::get();
        const double centre = (panel_.left + panel_.right) / 2;
        const double half = (panel_.right - panel_.left) / 2;
        const auto nodes = contenders_.front().density.nodesOf(centre, half);
        panel_.values = nodes.values;

        panel_.cdf.fill(1);
        double cdfAtLeft = 1;
        for (Contender& contender : active()) {
            const double logAtCentre = contender.density.logAt(centre);
            exhausted_ = exhausted_ || contender.density.endsAbove(centre, logAtCentre);
            NodeValues density = contender.density.logChanges(nodes);
            for (double& value : density) value = half * std::exp(logAtCentre + value);
            const NodeValues above = rule.integralsAbove(density);
            for (std::size_t i = 0; i < panelNodes; ++i) {
                const double cdf = std::max(contender.cdf - above[i], smallestCdf);
                contender.hazard[i] = density[i] / cdf;
                panel_.cdf[i] *= cdf;
            }
            contender.mass = rule.integral(density);
            cdfAtLeft *= std::max(contender.cdf - contender.mass, 0.0);
        }

        panel_.density.fill(0);
        for (Contender& contender : active()) {
            NodeValues winning;
            for (std::size_t i = 0; i < panelNodes; ++i) {
                winning[i] = contender.hazard[i] * panel_.cdf[i];
                panel_.density[i] += winning[i];
            }
            contender.win = rule.integral(winning);
        }
        // The best of many is narrower than any of them. If the panel is too wide for it, the chances won here
        // do not add up to the fall in its CDF.
        return std::abs(rule.integral(panel_.density) - (cdf_ - cdfAtLeft)) < panelTolerance;
    }

    std::vector<Contender> contenders_;  ///< by upper end, highest first
    std::size_t active_ = 0;             ///< how many of them have mass above the panel's left edge
    const Density* narrowest_ = nullptr; ///< among those
    double fineness_;
    double cdf_ = 1; ///< of the best, at the top of the panel
    bool exhausted_ = false;
    SweptPanel panel_;
};

} // namespace

std::vector<double> sweepMaximum(std::span<const Posterior> posteriors, Goal goal, PanelUse use,
                                 const std::function<void(const SweptPanel&)>& onPanel) {
    return std::visit(
        [&]<class Family>(const Family& /*first*/) {
            MaximumSweep<Family> sweep(posteriors, goal, use);
            while (sweep.next()) onPanel(sweep.panel());
            return sweep.chances();
        },
        posteriors.front());
}

Scale scaleOf(const Posterior& posterior) {
    return std::visit([]<class Family>(const Family&) { return DensityOf<Family>::scale; }, posterior);
}

} // namespace banditlab
