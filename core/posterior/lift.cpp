#include "core/posterior/lift.h"

#include <algorithm>
#include <cmath>

#include <boost/math/quadrature/gauss.hpp>

#include "core/numeric/logistic.h"
#include "core/numeric/root.h"
#include "core/posterior/logit_density.h"

namespace banditlab {
namespace {

// P(top <= ratio x bottom), for a ratio of at most 1: the scaled rate then stays below 1, and the integrand
// has no corner.
double chanceBelowScaled(const RateDistribution& top, const RateDistribution& bottom, double logRatio) {
    const double knee = -std::log(-std::expm1(logRatio)); // above it the scaled logit levels off
    const auto scaled = [&](double logit) { return logRatio + logit - softplus(logit - knee); };

    std::vector<double> edges = bottom.edges();
    const double first = edges.front();
    const double last = edges.back();
    const auto cut = [&](double logit) {
        if (logit > first && logit < last) edges.push_back(logit);
    };
    for (const double edge : top.edges()) {
        const double unscaled = edge - logRatio;
        if (unscaled < knee) cut(unscaled - std::log(-std::expm1(unscaled - knee)));
    }
    for (const double offset : {-16, -8, -4, -2, 0, 2, 4, 8, 16}) cut(knee + offset);
    std::ranges::sort(edges);

    const auto integrand = [&](double logit) { return bottom.density(logit) * top.cdf(scaled(logit)); };
    double sum = 0;
    for (std::size_t i = 1; i < edges.size(); ++i)
        sum += boost::math::quadrature::gauss<double, 7>::integrate(integrand, edges[i - 1], edges[i]);
    return sum;
}

double ratioCdf(const RateDistribution& top, const RateDistribution& bottom, double logRatio) {
    return logRatio <= 0 ? chanceBelowScaled(top, bottom, logRatio)
                         : 1 - chanceBelowScaled(bottom, top, -logRatio);
}

// A quantile of top / bottom - 1.
double liftQuantile(const RateDistribution& top, const RateDistribution& bottom, double probability) {
    const auto cdf = [&](double logRatio) { return ratioCdf(top, bottom, logRatio); };
    // The ratio can pass that of two opposite quantiles only if one of the two rates passes its own.
    const auto bound = [&](double level) {
        return softplus(-bottom.logitQuantile(1 - level)) - softplus(-top.logitQuantile(level));
    };
    return std::expm1(solveRising(cdf, probability, bound(probability / 2), bound((1 + probability) / 2)));
}

RateDistribution bestOfOthers(std::span<const Beta> posteriors, std::size_t leader, Goal goal) {
    std::vector<Beta> others(posteriors.begin(), posteriors.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(leader));
    return {others, goal};
}

} // namespace

Lift lift(const RateDistribution& variant, const RateDistribution& control) {
    return {liftQuantile(variant, control, 0.5),
            {liftQuantile(variant, control, 0.025), liftQuantile(variant, control, 0.975)}};
}

double valueRemaining(std::span<const Beta> posteriors, std::size_t leader, Goal goal) {
    if (posteriors.size() < 2) return 0;
    const RateDistribution bestOther = bestOfOthers(posteriors, leader, goal);
    const RateDistribution leading(posteriors[leader]);
    return std::max(0.0, goal == Goal::Highest ? liftQuantile(bestOther, leading, 0.95)
                                               : -liftQuantile(bestOther, leading, 0.05));
}

bool valueRemainingIsWithin(std::span<const Beta> posteriors, std::size_t leader, double threshold) {
    const double within = ratioCdf(bestOfOthers(posteriors, leader, Goal::Highest),
                                   RateDistribution(posteriors[leader]), std::log1p(threshold));
    if (std::abs(within - 0.95) > 1e-6) return within > 0.95;
    return valueRemaining(posteriors, leader, Goal::Highest) <= threshold;
}

} // namespace banditlab
