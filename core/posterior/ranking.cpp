#include "core/posterior/ranking.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <stdexcept>

#include <fmt/format.h>

#include "core/posterior/maximum_sweep.h"

namespace banditlab {

std::vector<Beta> posteriorsOf(std::span<const Counts> counts, Beta prior) {
    std::vector<Beta> posteriors(counts.size());
    std::ranges::transform(counts, posteriors.begin(), [prior](Counts seen) { return prior.after(seen); });
    return posteriors;
}

Standings standings(std::span<const Beta> posteriors, Goal goal) {
    if (posteriors.size() == 1) return {{1.0}, {0.0}};
    const bool lowest = goal == Goal::Lowest;
    std::vector<Beta> mirrored;
    if (lowest) std::ranges::transform(posteriors, std::back_inserter(mirrored), &Beta::mirrored);

    MaximumSweep sweep(lowest ? mirrored : posteriors, MaximumSweep::Use::Integrate);
    double bestRate = 0;
    while (sweep.next()) {
        NodeValues weighted = lowest ? sweep.panel().complement : sweep.panel().rate;
        for (std::size_t i = 0; i < panelNodes; ++i) weighted[i] *= sweep.panel().density[i];
        bestRate += PanelRule::get().integral(weighted);
    }

    Standings result{sweep.chances(), std::vector<double>(posteriors.size())};
    const double total = std::reduce(result.probBest.begin(), result.probBest.end());
    if (!(std::abs(total - 1) < 1e-8))
        throw std::logic_error(fmt::format("the chances to be best add up to {}, not 1", total));
    for (std::size_t i = 0; i < posteriors.size(); ++i)
        result.expectedLoss[i] = std::max(0.0, (lowest ? -1 : 1) * (bestRate - posteriors[i].mean()));

    const auto leads = [top = std::ranges::max(result.probBest)](double chance) { return chance > top - 1e-9; };
    result.leader = std::ranges::find_if(result.probBest, leads) - result.probBest.begin();
    result.tied = std::ranges::count_if(result.probBest, leads) > 1;
    return result;
}

double chanceToBeat(Beta challenger, Beta control, Goal goal) {
    return standings(std::array{challenger, control}, goal).probBest.front();
}

std::optional<std::size_t> leaderWithData(std::span<const Beta> posteriors, std::span<const Counts> counts,
                                          Goal goal) {
    std::vector<std::size_t> indices;
    std::vector<Beta> eligible;
    for (std::size_t i = 0; i < counts.size(); ++i) {
        if (!hasEnoughData(counts[i], goal)) continue;
        indices.push_back(i);
        eligible.push_back(posteriors[i]);
    }
    if (eligible.empty()) return std::nullopt;
    return indices[standings(eligible, goal).leader];
}

} // namespace banditlab
