#pragma once

#include <span>
#include <vector>

#include "core/numeric/panel_rule.h"
#include "core/posterior/logit_density.h"

namespace banditlab {

/// Walks down the logit axis, one quadrature panel at a time, through the distribution of the largest of
/// several rates. Only densities are evaluated: each CDF is the integral of its panel's polynomial.
/// Panels are sized by the narrowest posterior with mass in them, so no peak falls between nodes.
class MaximumSweep {
public:
    struct Panel {
        double left = 0; ///< logits
        double right = 0;
        NodeValues rate{};
        NodeValues complement{}; ///< 1 - rate, to full precision
        NodeValues cdf{};        ///< of the largest rate
        NodeValues density{};    ///< of the largest rate, over the panel's own [-1, 1]
    };

    /// Integrals over whole panels are exact on wider panels than interpolation within them is.
    enum class Use { Integrate, Interpolate };

    MaximumSweep(std::span<const Beta> posteriors, Use use);

    /// Moves to the next panel down. Returns false once no mass is left.
    bool next();
    const Panel& panel() const { return panel_; }
    /// For each posterior, the chance that it is the largest and lies in the panels so far.
    std::vector<double> chances() const;

private:
    struct Contender {
        LogitDensity curve;
        std::size_t index;
        double upperEnd;
        double cdf = 1; ///< at the top of the panel
        double chance = 0;
        // Within the panel being tried:
        NodeValues hazard{}; ///< density over CDF
        double mass = 0;
        double win = 0;
    };

    double smoothEdge() const;
    double resolvedEdge(double weight) const;
    double chooseEdge();
    bool tryPanel();

    std::vector<Contender> contenders_; ///< by upper end, highest first
    std::size_t active_ = 0;            ///< how many of them have mass above the panel's left edge
    double activeWeight_ = 0;           ///< the largest alpha + beta among those
    double fineness_;
    double cdf_ = 1; ///< of the largest rate, at the top of the panel
    bool exhausted_ = false;
    Panel panel_;
};

} // namespace banditlab
