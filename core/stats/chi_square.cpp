#include "core/stats/chi_square.h"

#include <numeric>

#include <boost/math/special_functions/gamma.hpp>

namespace banditlab {

double chiSquarePValue(double statistic, double freedom) {
    // Boost overflows on the way to 1 when a tiny statistic meets thousands of degrees of freedom.
    if (freedom < 1 || statistic <= 1e-6 * std::max(0.0, freedom - 20)) return 1;
    return boost::math::gamma_q(freedom / 2, statistic / 2);
}

double equalRatesPValue(std::span<const Counts> counts) {
    const Counts total = std::accumulate(counts.begin(), counts.end(), Counts{});
    if (total.conversions <= 0 || total.failures() <= 0) return 1;
    double statistic = 0;
    int groups = 0;
    for (const Counts& variant : counts) {
        if (variant.visitors <= 0) continue;
        const double gap = variant.rate() - total.rate();
        statistic += variant.visitors * gap * gap;
        ++groups;
    }
    return chiSquarePValue(statistic / (total.rate() * (total.failures() / total.visitors)), groups - 1);
}

double splitPValue(std::span<const Counts> counts, std::span<const double> weights) {
    const double visitors = std::accumulate(counts.begin(), counts.end(), Counts{}).visitors;
    if (visitors == 0) return 1;
    const double totalWeight = std::accumulate(weights.begin(), weights.end(), 0.0);
    double statistic = 0;
    int groups = 0;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        const double expected = visitors * weights[i] / totalWeight;
        if (expected == 0 && counts[i].visitors > 0) return 0;
        if (expected == 0) continue;
        statistic += (counts[i].visitors - expected) * (counts[i].visitors - expected) / expected;
        ++groups;
    }
    return chiSquarePValue(statistic, groups - 1);
}

} // namespace banditlab
