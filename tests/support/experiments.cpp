#include "tests/support/experiments.h"

#include "core/report/analysis_notes.h"

namespace banditlab {

Dataset MadeUpExperiment::draw(std::mt19937_64& random) const {
    Dataset data;
    for (Dataset::Index variant = 0; variant < variants; ++variant)
        data.variants.emplace_back(1, static_cast<char>('A' + variant));
    std::vector dated(variants, std::vector<double>(days + delays.size()));
    for (Dataset::Index day = 0; day < days; ++day) {
        data.periods.push_back({std::to_string(day), static_cast<double>(day)});
        for (Dataset::Index variant = 0; variant < variants; ++variant) {
            const double time = day / (days - 1.0);
            const auto shown = static_cast<int>(visitors(variant, time));
            const double luck = noise > 0 ? std::lognormal_distribution(0.0, noise)(random) : 1;
            int undated = std::binomial_distribution(shown, rate(variant, time) * luck)(random);
            double rest = 1;
            for (std::size_t delay = 0; delay + 1 < delays.size(); ++delay) {
                const int now = std::binomial_distribution(undated, delays[delay] / rest)(random);
                dated[variant][day + delay] += now;
                undated -= now;
                rest -= delays[delay];
            }
            dated[variant][day + delays.size() - 1] += undated;
            data.cells.push_back({variant, day, Dataset::none, Totals::ofRate(dated[variant][day], shown)});
        }
    }
    return data;
}

Wins shareOfWins(const MadeUpExperiment& experiment, int trials) {
    std::mt19937_64 random(1);
    const double each = 1.0 / trials;
    Wins shares;
    for (int trial = 0; trial < trials; ++trial) {
        const Dataset data = experiment.draw(random);
        const Adjustment adjustment = adjustmentFor(data.cells, experiment.variants, data.metric, {});
        const auto pooled = winnerOf(sumByVariant(data.cells, experiment.variants), data.metric, {});
        const auto winner =
            adjustment.isNeeded()
                ? winnerOf(adjustment.evidenceOf(data.cells, experiment.variants), data.metric, {})
                : pooled;
        shares.pooled += pooled ? each : 0;
        shares.verdict += winner ? each : 0;
        shares.lastVariant += winner == experiment.variants - 1 ? each : 0;
    }
    return shares;
}

std::string allNotes(const Dataset& data, const AnalysisOptions& options) {
    std::string all;
    for (const std::string& note : notes(examine(data, options), data)) all += note;
    return all;
}

} // namespace banditlab
