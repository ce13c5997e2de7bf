#include "core/posterior/lift.h"

#include <algorithm>
#include <cmath>

#include <boost/math/quadrature/gauss.hpp>

#include "core/numeric/logistic.h"
#include "core/numeric/root.h"

namespace banditlab {
namespace {

// Gauss-Legendre nodes between two cuts. Seven give seven digits even for the flattest prior, and keep a live
// chart of rates quick.
constexpr unsigned nodesForRates = 7;
constexpr unsigned nodesForAmounts = 15;

/// P(top <= moved(bottom)), over positions. The integrand is smooth between the cuts and the bottom's own
/// edges.
template <unsigned Nodes, class Moved>
double chanceBelowMoved(const Distribution& top, const Distribution& bottom, Moved moved,
                        std::vector<double> cuts) {
    const std::vector<double>& edges = bottom.edges();
    std::erase_if(cuts, [&](double cut) { return !(cut > edges.front() && cut < edges.back()); });
    cuts.insert(cuts.end(), edges.begin(), edges.end());
    std::ranges::sort(cuts);

    const auto integrand = [&](double x) { return bottom.densityAt(x) * top.cdfAt(moved(x)); };
    double sum = 0;
    for (std::size_t i = 1; i < cuts.size(); ++i)
        sum += boost::math::quadrature::gauss<double, Nodes>::integrate(integrand, cuts[i - 1], cuts[i]);
    return sum;
}

/// P(top <= ratio x bottom) for rates, and a ratio of at most 1: the scaled rate then stays below 1, and the
/// integrand has no corner.
double rateRatioCdf(const Distribution& top, const Distribution& bottom, double logRatio) {
    const double knee = -std::log(-std::expm1(logRatio)); // above it the scaled logit levels off
    std::vector<double> cuts;
    for (const double edge : top.edges()) {
        const double unscaled = edge - logRatio;
        if (unscaled < knee) cuts.push_back(unscaled - std::log(-std::expm1(unscaled - knee)));
    }
    for (const double offset : {-16, -8, -4, -2, 0, 2, 4, 8, 16}) cuts.push_back(knee + offset);
    const auto scaled = [&](double logit) { return logRatio + logit - softplus(logit - knee); };
    return chanceBelowMoved<nodesForRates>(top, bottom, scaled, std::move(cuts));
}

/// P(top <= ratio x bottom), for values that are never negative.
double ratioCdf(const Distribution& top, const Distribution& bottom, double logRatio) {
    if (top.scale() == Scale::Logit)
        return logRatio <= 0 ? rateRatioCdf(top, bottom, logRatio) : 1 - rateRatioCdf(bottom, top, -logRatio);
    std::vector<double> cuts = top.edges();
    for (double& cut : cuts) cut -= logRatio;
    return chanceBelowMoved<nodesForAmounts>(
        top, bottom, [logRatio](double x) { return x + logRatio; }, std::move(cuts));
}

/// P(top <= bottom + lift x |bottom|). Against a negative bottom, a rise is thus still a positive lift.
double liftCdf(const Distribution& top, const Distribution& bottom, double lift) {
    if (top.scale() != Scale::Linear) return ratioCdf(top, bottom, std::log1p(lift));
    std::vector<double> cuts{0};
    for (const double edge : top.edges()) cuts.insert(cuts.end(), {edge / (1 + lift), edge / (1 - lift)});
    return chanceBelowMoved<nodesForAmounts>(
        top, bottom, [lift](double x) { return x + lift * std::abs(x); }, std::move(cuts));
}

double logQuantile(const Distribution& distribution, double probability) {
    const double position = distribution.positionQuantile(probability);
    return distribution.scale() == Scale::Logit ? -softplus(-position) : position;
}

/// Every lift that has any mass, for values of either sign.
Interval possibleLifts(const Distribution& top, const Distribution& bottom) {
    constexpr double vast = 1e12;
    if (bottom.edges().front() <= 0 && bottom.edges().back() >= 0) return {-vast, vast};
    Interval lifts = Interval::empty();
    for (const double x : {top.edges().front(), top.edges().back()})
        for (const double y : {bottom.edges().front(), bottom.edges().back()})
            lifts.cover((x - y) / std::abs(y));
    return lifts;
}

double liftQuantile(const Distribution& top, const Distribution& bottom, double probability) {
    if (top.scale() == Scale::Linear) {
        // The inverse hyperbolic sine brings vast lifts of either sign within reach, as a logarithm does
        // ratios.
        const auto [low, high] = possibleLifts(top, bottom);
        const auto cdf = [&](double x) { return liftCdf(top, bottom, std::sinh(x)); };
        return std::sinh(solveRising(cdf, probability, std::asinh(low), std::asinh(high)));
    }
    // The ratio can pass that of two opposite quantiles only if one of the two values passes its own.
    const auto bound = [&](double level) { return logQuantile(top, level) - logQuantile(bottom, 1 - level); };
    const auto cdf = [&](double logRatio) { return ratioCdf(top, bottom, logRatio); };
    return std::expm1(solveRising(cdf, probability, bound(probability / 2), bound((1 + probability) / 2)));
}

Distribution bestOfOthers(std::span<const Posterior> posteriors, std::size_t leader, Goal goal) {
    std::vector<Posterior> others(posteriors.begin(), posteriors.end());
    others.erase(others.begin() + static_cast<std::ptrdiff_t>(leader));
    return {others, goal};
}

} // namespace

Lift lift(const Distribution& variant, const Distribution& control) {
    return {liftQuantile(variant, control, 0.5),
            {liftQuantile(variant, control, 0.025), liftQuantile(variant, control, 0.975)}};
}

double valueRemaining(std::span<const Posterior> posteriors, std::size_t leader, Goal goal) {
    if (posteriors.size() < 2) return 0;
    const Distribution bestOther = bestOfOthers(posteriors, leader, goal);
    const Distribution leading(posteriors[leader]);
    return std::max(0.0, goal == Goal::Highest ? liftQuantile(bestOther, leading, 0.95)
                                               : -liftQuantile(bestOther, leading, 0.05));
}

bool valueRemainingIsWithin(std::span<const Posterior> posteriors, std::size_t leader, double threshold) {
    constexpr double tooCloseToCall = 1e-6;
    const double within =
        liftCdf(bestOfOthers(posteriors, leader, Goal::Highest), Distribution(posteriors[leader]), threshold);
    if (std::abs(within - 0.95) > tooCloseToCall) return within > 0.95;
    return valueRemaining(posteriors, leader, Goal::Highest) <= threshold;
}

} // namespace banditlab
