#include "core/posterior/p_values.h"

#include <numeric>

#include "core/numeric/chi_square.h"

namespace banditlab {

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
