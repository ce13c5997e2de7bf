#pragma once

#include <span>
#include <vector>

#include "core/numeric/interval.h"
#include "core/numeric/panel_rule.h"
#include "core/posterior/beta.h"

namespace banditlab {

/// The distribution of one rate, or of the best of several, as polynomials over the logit. Its cost and
/// accuracy are the same at any count, which the incomplete Beta function's are not.
class RateDistribution {
public:
    explicit RateDistribution(Beta posterior) : RateDistribution({&posterior, 1}, Goal::Highest) {}
    RateDistribution(std::span<const Beta> posteriors, Goal goal);

    double cdf(double logit) const;
    double density(double logit) const;
    double logitQuantile(double probability) const;
    double quantile(double probability) const;
    /// The equal-tailed 95% interval.
    Interval interval() const { return {quantile(0.025), quantile(0.975)}; }

    /// Ascending logits between which the distribution is smooth. It has no mass outside them.
    const std::vector<double>& edges() const { return edges_; }

private:
    double evaluate(const std::vector<NodeValues>& pieces, double logit) const;

    std::vector<double> edges_;
    std::vector<NodeValues> cdf_;
    std::vector<NodeValues> density_;
};

} // namespace banditlab
