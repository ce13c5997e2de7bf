#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/posterior/metric.h"

namespace banditlab {

/// How several posteriors compare, in their given order.
struct Standings {
    std::vector<double> probBest;     ///< within 1e-9
    std::vector<double> expectedLoss; ///< how far each falls short of the best, on average
    std::size_t leader = 0;           ///< the highest chance to be best; the first of any that tie
    bool tied = false;                ///< whether another has the leader's chance

    bool operator==(const Standings&) const = default;
};

/// Needs at least one posterior.
Standings standings(std::span<const Posterior> posteriors, Goal goal = Goal::Highest);

double chanceToBeat(const Posterior& challenger, const Posterior& control, Goal goal = Goal::Highest);

/// The leader among the variants that have enough data, if any has.
std::optional<std::size_t> leaderWithData(std::span<const Posterior> posteriors,
                                          std::span<const Totals> evidence, const Metric& metric);

} // namespace banditlab
