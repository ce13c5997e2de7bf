#include "core/posterior/metric.h"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/require.h"

namespace banditlab {
namespace {

// A posterior no narrower than this, relative to its mean, still has its panels' edges apart in a double.
constexpr double leastRelativeVariance = 1e-12;

/// Each variant gets one imaginary user with a typical large value, and the Gamma then has the mean and
/// variance of a Bayesian bootstrap (Rubin, 1981) of the mean. Unlike a normal curve it keeps the skew of a few
/// large orders.
std::vector<Posterior> gammaPosteriors(std::span<const Totals> variants) {
    const Totals all = sumOf(variants);
    const double typicalLarge = all.sum > 0 ? all.sumSquares / all.sum : 1;
    std::vector<Posterior> posteriors;
    for (Totals variant : variants) {
        variant.users = std::max(variant.users, 1.0);
        variant += Totals::ofOneUser(typicalLarge);
        const double mean = variant.mean();
        const double variance =
            std::max(variant.variance() / (variant.users + 1), leastRelativeVariance * mean * mean);
        posteriors.emplace_back(Gamma{.shape = mean * mean / variance, .rate = mean / variance});
    }
    return posteriors;
}

/// A few users can agree by luck, so each variant's variance is its own or the pooled one, whichever is larger.
std::vector<Posterior> normalPosteriors(std::span<const Totals> variants) {
    const auto squaredResiduals = [](const Totals& variant) {
        return variant.users > 0 ? std::max(0.0, variant.users * variant.variance()) : 0;
    };
    const auto freedom = [](const Totals& variant) { return std::max(variant.users - 1, 0.0); };
    double allResiduals = 0;
    double allFreedom = 0;
    for (const Totals& variant : variants) {
        allResiduals += squaredResiduals(variant);
        allFreedom += freedom(variant);
    }
    const Totals all = sumOf(variants);
    const double overallMean = all.users > 0 ? all.mean() : 0;
    const double meanSquare = all.sumSquares > 0 ? all.sumSquares / all.users : 1;
    const double pooled = allFreedom > 0 ? allResiduals / allFreedom : meanSquare;

    std::vector<Posterior> posteriors;
    for (const Totals& variant : variants) {
        const double users = std::max(variant.users, 1.0);
        const double mean = variant.users > 0 ? variant.mean() : overallMean;
        const double own = freedom(variant) > 0 ? squaredResiduals(variant) / freedom(variant) : 0;
        const double least = leastRelativeVariance * std::max(mean * mean, meanSquare / users);
        posteriors.emplace_back(Normal{mean, std::sqrt(std::max(std::max(own, pooled) / users, least))});
    }
    return posteriors;
}

} // namespace

Interval possibleValues(MetricKind kind) {
    switch (kind) {
    case MetricKind::Amount:
        return {0, HUGE_VAL};
    case MetricKind::SignedAmount:
        return {-HUGE_VAL, HUGE_VAL};
    case MetricKind::Rate:
        break;
    }
    return {0, 1};
}

std::vector<Posterior> posteriorsOf(std::span<const Totals> variants, MetricKind kind, Beta prior) {
    switch (kind) {
    case MetricKind::Amount:
        return gammaPosteriors(variants);
    case MetricKind::SignedAmount:
        return normalPosteriors(variants);
    case MetricKind::Rate:
        break;
    }
    std::vector<Posterior> posteriors;
    posteriors.reserve(variants.size());
    for (const Totals& variant : variants) posteriors.emplace_back(prior.after(Counts::of(variant)));
    return posteriors;
}

double observedMean(const Totals& totals, const Metric& metric) {
    return metric.kind == MetricKind::Rate ? std::min(1.0, totals.mean()) : totals.mean();
}

bool hasEnoughData(const Totals& totals, const Metric& metric) {
    if (metric.goal == Goal::Highest) return totals.nonzero >= leastEvidenceToWin;
    return (metric.kind == MetricKind::Rate ? totals.users - totals.nonzero : totals.users) >=
           leastEvidenceToWin;
}

void validate(const Totals& totals, MetricKind kind, const std::string& place) {
    if (kind == MetricKind::Rate) return validate(Counts::of(totals), place);
    constexpr double largest = 1e100; // so that squares of sums are still doubles
    requireRange(place + ".visitors", totals.users, 0, limits::users);
    requireRange(place + ".nonzero", totals.nonzero, 0, totals.users);
    const bool neverNegative = possibleValues(kind).low >= 0;
    const double largestSum = totals.nonzero > 0 ? largest : 0;
    requireRange(place + ".sum", totals.sum, neverNegative ? 0 : -largestSum, largestSum);
    // Equal values have the least squares for their sum. With no negative ones, a single value has the most.
    constexpr double slack = 1.01; // for figures that were rounded
    const double square = totals.sum * totals.sum;
    requireRange(place + ".sum_squares", totals.sumSquares, square / std::max(totals.users, 1.0) / slack,
                 neverNegative ? square * slack : largestSum * largestSum);
}

void requireRate(const Metric& metric, const std::string& treated) {
    if (metric.kind != MetricKind::Rate) throw InputError(metric.name, "only a rate can be " + treated);
}

} // namespace banditlab
