#include "core/posterior/p_values.h"

#include <cmath>
#include <numeric>

#include "core/numeric/chi_square.h"

namespace banditlab {
namespace {

double cochransQPValue(std::span<const Totals> variants) {
    std::vector<Totals> seen(variants.begin(), variants.end());
    std::erase_if(seen, [](const Totals& variant) { return variant.users <= 0; });
    std::vector<Normal> means;
    for (const Posterior& posterior : posteriorsOf(seen, MetricKind::SignedAmount, {}))
        means.push_back(std::get<Normal>(posterior));

    double weightedSum = 0;
    double weights = 0;
    for (const auto& [centre, deviation] : means) {
        weightedSum += centre / (deviation * deviation);
        weights += 1 / (deviation * deviation);
    }
    double statistic = 0;
    for (const auto& [centre, deviation] : means)
        statistic += std::pow((centre - weightedSum / weights) / deviation, 2);
    return chiSquarePValue(statistic, static_cast<double>(means.size()) - 1);
}

} // namespace

double equalMeansPValue(std::span<const Totals> variants, MetricKind kind) {
    if (kind != MetricKind::Rate) return cochransQPValue(variants);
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
