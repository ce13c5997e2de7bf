#include "core/posterior/ranking.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "core/posterior/maximum_sweep.h"

namespace banditlab {
namespace {

constexpr double accuracy = 1e-9; // of each chance, so closer ones are a tie
constexpr double worstTotalError = 1e-8;

} // namespace

Standings standings(std::span<const Posterior> posteriors, Goal goal) {
    if (posteriors.size() == 1) return {.probBest = {1.0}, .expectedLoss = {0.0}};

    double meanOfBest = 0;
    Standings result{sweepMaximum(posteriors, goal, PanelUse::Integrate, [&](const SweptPanel& panel) {
        NodeValues weighted = panel.values;
        for (std::size_t i = 0; i < panelNodes; ++i) weighted[i] *= panel.density[i];
        meanOfBest += PanelRule::get().integral(weighted);
    })};
    const double total = std::reduce(result.probBest.begin(), result.probBest.end());
    if (!(std::abs(total - 1) < worstTotalError))
        throw std::logic_error(fmt::format("the chances to be best add up to {}, not 1", total));

    result.expectedLoss.reserve(posteriors.size());
    for (const Posterior& posterior : posteriors)
        result.expectedLoss.push_back(std::max(0.0, signOf(goal) * (meanOfBest - meanOf(posterior))));
    const auto leads = [top = std::ranges::max(result.probBest)](double chance) {
        return chance > top - accuracy;
    };
    result.leader = std::ranges::find_if(result.probBest, leads) - result.probBest.begin();
    result.tied = std::ranges::count_if(result.probBest, leads) > 1;
    return result;
}

double chanceToBeat(const Posterior& challenger, const Posterior& control, Goal goal) {
    return standings(std::array{challenger, control}, goal).probBest.front();
}

std::optional<std::size_t> leaderWithData(std::span<const Posterior> posteriors,
                                          std::span<const Totals> evidence, const Metric& metric) {
    std::vector<std::size_t> indices;
    std::vector<Posterior> eligible;
    for (std::size_t i = 0; i < evidence.size(); ++i) {
        if (!hasEnoughData(evidence[i], metric)) continue;
        indices.push_back(i);
        eligible.push_back(posteriors[i]);
    }
    if (eligible.empty()) return std::nullopt;
    return indices[standings(eligible, metric.goal).leader];
}

} // namespace banditlab
