#pragma once

#include <span>

#include "core/posterior/distribution.h"

// Figures that rest on the ratio of two means.
namespace banditlab {

/// How far one mean is above another, relative to the size of the other.
struct Lift {
    double median = 0;
    Interval interval; ///< equal-tailed, 95%
};

Lift lift(const Distribution& variant, const Distribution& control);

/// The 95th percentile of how much better than the leader the best variant is, relative to the leader.
double valueRemaining(std::span<const Posterior> posteriors, std::size_t leader, Goal goal = Goal::Highest);

/// The same as comparing it with the threshold, but with one integral in place of a search. For two or more.
bool valueRemainingIsWithin(std::span<const Posterior> posteriors, std::size_t leader, double threshold);

} // namespace banditlab
