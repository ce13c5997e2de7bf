#include "core/bandit/stop_rule.h"

#include <algorithm>

#include "core/posterior/bounds.h"
#include "core/posterior/lift.h"
#include "core/posterior/p_values.h"
#include "core/posterior/ranking.h"

namespace banditlab {
namespace {

// False is certain. It saves the integral at nearly every check.
bool mayHold(StopCondition condition, double threshold, const Reading& reading) {
    switch (condition) {
    case StopCondition::ProbBest:
        return !surelyNoneReaches(reading.betas(), threshold);
    case StopCondition::ExpectedLoss:
        return !surelyAllLoseMore(reading.betas(), threshold);
    case StopCondition::ValueRemaining:
        return !surelyMoreRemains(reading.betas(), threshold);
    case StopCondition::TrafficShare:
        return std::ranges::any_of(reading.variants, [&](const VariantReading& variant) {
            return variant.visitors() / static_cast<double>(reading.users) >= threshold;
        });
    case StopCondition::PValue:
        return equalMeansPValue(reading.remembered()) <= threshold;
    case StopCondition::Days:
        break;
    }
    return false;
}

double leadersFigure(StopCondition condition, const Reading& reading, const Standings& ranked) {
    switch (condition) {
    case StopCondition::ExpectedLoss:
        return ranked.expectedLoss[ranked.leader];
    case StopCondition::ValueRemaining:
        return valueRemaining(reading.posteriors(), ranked.leader, Goal::Highest);
    case StopCondition::TrafficShare:
        return reading.variants[ranked.leader].visitors() / static_cast<double>(reading.users);
    case StopCondition::PValue:
        return equalMeansPValue(reading.remembered());
    case StopCondition::ProbBest:
    case StopCondition::Days:
        break;
    }
    return ranked.probBest[ranked.leader];
}

/// The standings, if their leader wins by this condition.
std::optional<Standings> findWinner(StopCondition condition, double threshold, const Reading& reading) {
    if (reading.variants.size() < 2 || !mayHold(condition, threshold, reading)) return std::nullopt;
    const std::vector<Posterior> posteriors = reading.posteriors();
    Standings ranked = standings(posteriors);
    if (!reading.variants[ranked.leader].hasEnoughData()) return std::nullopt;
    const auto meets = [&](double figure) {
        return stopsAtOrAbove(condition) ? figure >= threshold : figure <= threshold;
    };
    const bool met = condition == StopCondition::ValueRemaining
                         ? valueRemainingIsWithin(posteriors, ranked.leader, threshold)
                         : meets(leadersFigure(condition, reading, ranked));
    return met ? std::optional(std::move(ranked)) : std::nullopt;
}

} // namespace

std::optional<UserCount> StopRule::nextCheck(UserCount users) const {
    if (thresholds.empty()) return std::nullopt;
    return (std::max(users, minUsers - 1) / checkEvery + 1) * checkEvery;
}

std::optional<double> StopRule::deadline() const {
    const auto days = thresholds.find(StopCondition::Days);
    return days != thresholds.end() ? std::optional(days->second) : std::nullopt;
}

bool StopRule::isPastDeadline(double days) const {
    constexpr double slack = 1e-12; // for rounding in traffic such as 1,000 / 24 users an hour
    return deadline() && days >= *deadline() * (1 - slack);
}

std::optional<double> strictestMet(StopCondition condition, double threshold, const Reading& reading) {
    const auto met = findWinner(condition, threshold, reading);
    return met ? std::optional(leadersFigure(condition, reading, *met)) : std::nullopt;
}

std::optional<Stop> findWinningStop(const StopRule& rule, const Reading& reading) {
    for (const auto& [condition, threshold] : rule.thresholds)
        if (const auto met = findWinner(condition, threshold, reading))
            return Stop{reading.users, condition, reading.variants[met->leader].id};
    return std::nullopt;
}

VariantId variantToShip(const Reading& reading) {
    const std::size_t leader = standings(reading.posteriors()).leader;
    if (reading.variants[leader].hasEnoughData()) return reading.variants[leader].id;
    return reading.variants[reading.leaderWithData().value_or(leader)].id;
}

} // namespace banditlab
