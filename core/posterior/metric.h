#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/numeric/interval.h"
#include "core/posterior/goal.h"
#include "core/posterior/posterior.h"
#include "core/posterior/totals.h"

// What is measured for each user, and how its totals become beliefs.
namespace banditlab {

enum class MetricKind {
    Rate,        ///< yes or no; its posterior is a Beta
    Amount,      ///< never negative, such as revenue; a Gamma
    SignedAmount ///< such as profit; a Normal
};

/// The values that one user can have, and so the mean too. Either end may be infinite.
Interval possibleValues(MetricKind kind);

struct Metric {
    std::string name = "conversion";
    MetricKind kind = MetricKind::Rate;
    Goal goal = Goal::Highest;

    bool operator==(const Metric&) const = default;
};

/// One for each variant. The prior is for a rate; an amount takes its scale from all the variants together.
std::vector<Posterior> posteriorsOf(std::span<const Totals> variants, MetricKind kind, Beta prior);

/// For totals with users. Part of a rate's data can have more conversions than visitors, if they are dated
/// late; that reads as 1.
double observedMean(const Totals& totals, const Metric& metric);

/// A variant that nobody has seen can look best, so a leader needs this much evidence before it wins, stops a
/// run or is praised.
inline constexpr double leastEvidenceToWin = 5;

/// Whether so many users have a value other than 0. Where lower is better it is so many failures for a rate,
/// and so many users for an amount.
bool hasEnoughData(const Totals& totals, const Metric& metric);

/// Throws InputError, naming `place`, for totals that no users could have.
void validate(const Totals& totals, MetricKind kind, const std::string& place);

/// For what handles only a yes or no. Throws InputError, ending "only a rate can be" with `treated`.
void requireRate(const Metric& metric, const std::string& treated);

} // namespace banditlab
