#pragma once

#include <span>
#include <vector>

#include "core/numeric/interval.h"
#include "core/numeric/panel_rule.h"
#include "core/numeric/scale.h"
#include "core/posterior/goal.h"
#include "core/posterior/posterior.h"

namespace banditlab {

/// One posterior, or the best of several, as polynomials over the axis of its family. Its cost and accuracy are
/// the same at any count, which those of the incomplete Beta and Gamma functions are not.
class Distribution {
public:
    explicit Distribution(const Posterior& posterior) : Distribution({&posterior, 1}, Goal::Highest) {}
    Distribution(std::span<const Posterior> posteriors, Goal goal);

    double quantile(double probability) const { return valueAt(positionQuantile(probability), scale_); }
    /// The equal-tailed 95% interval.
    Interval interval() const { return {quantile(0.025), quantile(0.975)}; }
    double chanceAbove(double value) const { return 1 - cdfAt(positionOf(value, scale_)); }

    // Over positions on the axis, where values that a double could not tell apart stay apart.
    Scale scale() const { return scale_; }
    double cdfAt(double position) const;
    double densityAt(double position) const;
    double positionQuantile(double probability) const;
    /// Ascending positions between which the distribution is smooth. It has no mass outside them.
    const std::vector<double>& edges() const { return edges_; }

private:
    double evaluate(const std::vector<NodeValues>& pieces, double position) const;

    Scale scale_;
    std::vector<double> edges_;
    std::vector<NodeValues> cdf_;
    std::vector<NodeValues> density_;
};

} // namespace banditlab
