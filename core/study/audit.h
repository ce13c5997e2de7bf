#pragma once

#include "core/numeric/running_mean.h"
#include "core/study/blocks.h"

// What a stop rule does when no variant is better.
namespace banditlab {

/// The share of A/A runs that a calibrated threshold lets name a winner.
inline constexpr double falseWinnerBudget = 0.05;

/// The same traffic, feedback, policy and stop rule, but every variant has their average rate, and no evidence.
Scenario withIdenticalVariants(Scenario scenario);

/// The scenario cut short, if need be, so that a thousand runs take a few seconds.
Scenario withinReach(Scenario scenario);

struct AuditOptions {
    std::int64_t runs = 1'000;
    unsigned threads = 1;
    Progress progress;
};

/// How often the scenario's stop rule names a winner among identical variants.
RunningMean falseWinners(const Scenario& scenario, const AuditOptions& options);

/// The loosest round threshold at which this condition alone, checked from user `from` on as the rule says,
/// keeps false winners within the budget. It is found on other runs than `falseWinners` uses. Not for Days.
/// None if no threshold is strict enough.
std::optional<double> calibrate(const Scenario& scenario, const StopRule& rule, StopCondition condition,
                                UserCount from, const AuditOptions& options);

} // namespace banditlab
