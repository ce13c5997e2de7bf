#include "core/bandit/stop_rule.h"

#include <algorithm>

#include "core/stats/chi_square.h"
#include "core/stats/lift.h"
#include "core/stats/standings.h"

namespace banditlab {
namespace {

bool holds(StopCondition condition, double threshold, const Reading& reading, const Standings& ranked) {
    const std::size_t leader = ranked.leader;
    switch (condition) {
    case StopCondition::ProbBest:
        return ranked.probBest[leader] >= threshold;
    case StopCondition::ExpectedLoss:
        return ranked.expectedLoss[leader] <= threshold;
    case StopCondition::ValueRemaining:
        return valueRemaining(reading.posteriors(), leader) <= threshold;
    case StopCondition::TrafficShare:
        return reading.variants[leader].visitors() >= threshold * static_cast<double>(reading.users);
    case StopCondition::PValue:
        return equalRatesPValue(reading.remembered()) <= threshold;
    case StopCondition::Days:
        break;
    }
    return false;
}

std::optional<Stop> findWinner(const StopRule& rule, const Reading& reading) {
    const bool onlyDeadline = rule.thresholds.size() == rule.thresholds.count(StopCondition::Days);
    if (onlyDeadline || reading.variants.size() < 2) return std::nullopt;
    const Standings ranked = standings(reading.posteriors());
    const VariantReading& leader = reading.variants[ranked.leader];
    if (!hasEnoughData(leader.remembered)) return std::nullopt;
    for (const auto& [condition, threshold] : rule.thresholds)
        if (holds(condition, threshold, reading, ranked)) return Stop{reading.users, condition, leader.id};
    return std::nullopt;
}

} // namespace

std::optional<UserCount> StopRule::nextCheck(UserCount users) const {
    if (thresholds.empty()) return std::nullopt;
    return (std::max(users, minUsers - 1) / checkEvery + 1) * checkEvery;
}

std::optional<Stop> checkStop(const StopRule& rule, const Reading& reading, double days) {
    if (const auto stop = findWinner(rule, reading)) return stop;
    const auto deadline = rule.thresholds.find(StopCondition::Days);
    // The slack covers rounding in traffic such as 1,000 / 24 users an hour.
    if (deadline == rule.thresholds.end() || days < deadline->second * (1 - 1e-12)) return std::nullopt;
    return Stop{reading.users, StopCondition::Days, variantToShip(reading)};
}

VariantId variantToShip(const Reading& reading) {
    const std::vector<Beta> posteriors = reading.posteriors();
    const std::size_t leader = standings(posteriors).leader;
    if (hasEnoughData(reading.variants[leader].remembered)) return reading.variants[leader].id;
    return reading.variants[leaderWithData(posteriors, reading.remembered()).value_or(leader)].id;
}

} // namespace banditlab
