#include "core/analysis/late_conversions.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include <boost/math/tools/minima.hpp>

namespace banditlab {
namespace {

constexpr double largestLag = 0.8; // conversions then come four periods after the visit, on average
constexpr int coarseSteps = 8;
constexpr double evidentDeviance = 5.41; // p < 0.01, for a parameter that cannot go below 0
constexpr double usualLeadToWin = 1.645; // a chance of 95%
constexpr double inconclusiveLead = 1;   // a lead cut further than this would leave no evidence at all

struct Minimum {
    double lag = 0;
    double value = HUGE_VAL;
};

/// A coarse grid finds the valley, and Brent's method its floor, to about 1e-5.
Minimum minimise(const std::function<double(double)>& objective) {
    constexpr double step = largestLag / coarseSteps;
    Minimum best;
    for (int i = 0; i <= coarseSteps; ++i)
        if (const double value = objective(i * step); value < best.value) best = {i * step, value};
    constexpr int bitsWanted = 16;
    std::uintmax_t mostSteps = 24;
    const auto [lag, value] =
        boost::math::tools::brent_find_minima(objective, std::max(0.0, best.lag - step),
                                              std::min(largestLag, best.lag + step), bitsWanted, mostSteps);
    return value < best.value ? Minimum{lag, value} : best;
}

std::size_t bestObserved(std::span<const Totals> totals, Goal goal) {
    const auto merit = [goal](const Totals& variant) {
        if (variant.users <= 0) return -HUGE_VAL;
        return signOf(goal) * variant.mean();
    };
    return std::ranges::max_element(totals, {}, merit) - totals.begin();
}

/// Negative if a rival is ahead, and 0 if there is none.
double leadOf(std::size_t leader, std::span<const Totals> totals, Goal goal) {
    const Totals own = totals[leader];
    double lead = HUGE_VAL;
    for (const Totals& rival : totals) {
        if (&rival == &totals[leader] || rival.users <= 0) continue;
        const double rate = (own + rival).mean();
        const double error = std::sqrt(rate * (1 - rate) * (1 / own.users + 1 / rival.users));
        const double gap = signOf(goal) * (own.mean() - rival.mean());
        lead = std::min(lead, error > 0 ? gap / error : 0);
    }
    return std::isinf(lead) ? 0 : lead;
}

} // namespace

double leadOf(std::span<const Totals> totals, Goal goal) {
    return leadOf(bestObserved(totals, goal), totals, goal);
}

LateConversions profileLag(const Strata& strata, Goal goal, const Progress& progress) {
    std::map<double, Strata::Fit> fits;
    const auto fitAt = [&](double lag) -> const Strata::Fit& {
        progress.check();
        if (!fits.contains(lag)) fits[lag] = strata.lagged(lag).fit();
        return fits[lag];
    };
    const Minimum likeliest = minimise([&](double lag) { return fitAt(lag).deviance; });

    std::vector<Totals> totals = strata.lagged(likeliest.lag).adjustedTotals();
    const std::size_t leader = bestObserved(totals, goal);
    const double lead = leadOf(leader, totals, goal);
    // A lead near 0 would give 0 / 0. The likelihood is then matched at the end of its interval instead.
    const double distance = std::max(lead, usualLeadToWin);
    const auto leftToLuck = [&](double lag) {
        const std::vector<double>& rates = fitAt(lag).rates;
        for (std::size_t i = 0; i < totals.size(); ++i)
            totals[i] = Totals::ofRate(totals[i].users * rates[i], totals[i].users);
        return std::max(0.0, distance - lead + leadOf(leader, totals, goal));
    };
    // What it costs in deviance to take that distance off the lead: some of it by another lag, the rest by
    // luck.
    double cost =
        minimise([&](double lag) {
            return std::max(0.0, fitAt(lag).deviance - likeliest.value) + std::pow(leftToLuck(lag), 2);
        }).value;
    // Most files have no lag, and luck that looks like one always favours the variant that is gaining traffic.
    // So a lag that is not evident may take a win away, and never give one.
    const bool evident = fitAt(0).deviance - likeliest.value > evidentDeviance;
    if (!evident) cost = std::min(cost, std::pow(std::max(inconclusiveLead, leftToLuck(0)), 2));
    return {likeliest.lag, evident, std::min(1.0, cost / (distance * distance))};
}

} // namespace banditlab
