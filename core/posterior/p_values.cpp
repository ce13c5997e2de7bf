#include "core/posterior/p_values.h"

#include <numeric>

#include "core/numeric/chi_square.h"

namespace banditlab {

double equalMeansPValue(std::span<const Totals> variants) {
    const Totals all = sumOf(variants);
    if (!(all.variance() > 0)) return 1;
    double statistic = 0;
    int groups = 0;
    for (const Totals& variant : variants) {
        if (variant.users <= 0) continue;
        const double gap = variant.mean() - all.mean();
        statistic += variant.users * gap * gap;
        ++groups;
    }
    return chiSquarePValue(statistic / all.variance(), groups - 1);
}

double splitPValue(std::span<const double> users, std::span<const double> weights) {
    const double allUsers = std::accumulate(users.begin(), users.end(), 0.0);
    if (allUsers == 0) return 1;
    const double totalWeight = std::accumulate(weights.begin(), weights.end(), 0.0);
    double statistic = 0;
    int groups = 0;
    for (std::size_t i = 0; i < users.size(); ++i) {
        const double expected = allUsers * weights[i] / totalWeight;
        if (expected == 0 && users[i] > 0) return 0;
        if (expected == 0) continue;
        statistic += (users[i] - expected) * (users[i] - expected) / expected;
        ++groups;
    }
    return chiSquarePValue(statistic, groups - 1);
}

} // namespace banditlab
