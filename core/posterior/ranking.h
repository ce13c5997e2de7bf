#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/posterior/beta.h"

namespace banditlab {

/// How several posteriors compare, in their given order.
struct Standings {
    std::vector<double> probBest;     ///< within 1e-9
    std::vector<double> expectedLoss; ///< a difference of rates, from 0 to 1
    std::size_t leader = 0;           ///< the highest chance to be best; the first of any that tie
    bool tied = false;                ///< whether another has the leader's chance

    bool operator==(const Standings&) const = default;
};

std::vector<Beta> posteriorsOf(std::span<const Counts> counts, Beta prior);

/// Needs at least one posterior.
Standings standings(std::span<const Beta> posteriors, Goal goal = Goal::Highest);

/// The chance that the first rate is better than the second.
double chanceToBeat(Beta challenger, Beta control, Goal goal = Goal::Highest);

/// Under a flat prior a variant that nobody has seen can look best, so a leader needs this many conversions
/// (failures, where lower is better) before it wins, stops a run or is praised.
inline constexpr double fewestConversionsToWin = 5;

inline bool hasEnoughData(Counts counts, Goal goal = Goal::Highest) {
    return (goal == Goal::Highest ? counts.conversions : counts.failures()) >= fewestConversionsToWin;
}

/// The leader among the variants that have enough data, if any has.
std::optional<std::size_t> leaderWithData(std::span<const Beta> posteriors, std::span<const Counts> counts,
                                          Goal goal = Goal::Highest);

} // namespace banditlab
