#pragma once

#include <span>

#include "core/numeric/interval.h"
#include "core/posterior/rate_distribution.h"

// Figures that rest on the ratio of two rates.
namespace banditlab {

/// One rate over another, less 1.
struct Lift {
    double median = 0;
    Interval interval; ///< equal-tailed, 95%
};

Lift lift(const RateDistribution& variant, const RateDistribution& control);

/// The 95th percentile of how much better than the leader the best variant is, relative to the leader.
double valueRemaining(std::span<const Beta> posteriors, std::size_t leader, Goal goal = Goal::Highest);
/// The same as comparing it with the threshold, but with one integral in place of a search. For two or more.
bool valueRemainingIsWithin(std::span<const Beta> posteriors, std::size_t leader, double threshold);

} // namespace banditlab
