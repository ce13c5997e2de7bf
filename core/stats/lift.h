#pragma once

#include <optional>
#include <span>

#include "core/stats/rate_distribution.h"

// Figures that rest on the ratio of two rates.
namespace banditlab {

/// One rate over another, less 1.
struct Lift {
    double median = 0;
    Interval interval; ///< equal-tailed, 95%
};

Lift lift(const RateDistribution& variant, const RateDistribution& control);

/// The 95th percentile of how much better the best rate is than the leader's, relative to the leader's.
/// Where the highest rate is best and the answer is above `cutOff`, it saves time by returning infinity.
double valueRemaining(std::span<const Beta> posteriors, std::size_t leader, Goal goal = Goal::Highest,
                      std::optional<double> cutOff = {});

} // namespace banditlab
