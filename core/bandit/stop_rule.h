#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>

#include "core/bandit/variant_reading.h"

namespace banditlab {

enum class StopCondition {
    ProbBest,       ///< the leader's is at least the threshold
    ExpectedLoss,   ///< the leader's is at most the threshold
    ValueRemaining, ///< at most the threshold
    TrafficShare,   ///< the leader's share of all users so far is at least the threshold
    PValue,         ///< of "all rates are equal" is at most the threshold
    Days            ///< at least this many have passed
};

/// The conditions' names in files and in JSON output, in the order above.
inline constexpr std::array<std::string_view, 6> stopConditionKeys{
    "prob_best", "expected_loss", "value_remaining", "traffic_share", "p_value", "days"};

constexpr std::string_view keyOf(StopCondition condition) {
    return stopConditionKeys[static_cast<std::size_t>(condition)];
}

struct StopRule {
    std::map<StopCondition, double> thresholds; ///< any one stops the run; none means never
    UserCount checkEvery = 100;
    UserCount minUsers = 0;
    bool ship = false; ///< whether the remaining users get the leader, instead of the run ending

    /// The first count of users served, after `users`, at which the rule is checked.
    std::optional<UserCount> nextCheck(UserCount users) const;
    /// In days.
    std::optional<double> deadline() const;
    bool isPastDeadline(double days) const;
    bool operator==(const StopRule&) const = default;
};

struct Stop {
    UserCount users = 0;
    StopCondition reason = StopCondition::ProbBest;
    VariantId leader = 0;

    /// A deadline ends a run without showing that anything is best.
    bool namesWinner() const { return reason != StopCondition::Days; }
    bool operator==(const Stop&) const = default;
};

constexpr bool stopsAtOrAbove(StopCondition condition) {
    return condition == StopCondition::ProbBest || condition == StopCondition::TrafficShare;
}

/// The leader's figure for this condition, if it meets the threshold and could name a winner.
std::optional<double> strictestMet(StopCondition condition, double threshold, const Reading& reading);

/// By any of the rule's conditions but its deadline.
std::optional<Stop> findWinningStop(const StopRule& rule, const Reading& reading);

/// The variant to go on with: the leader among those with enough data, or failing that among all.
VariantId variantToShip(const Reading& reading);

} // namespace banditlab
