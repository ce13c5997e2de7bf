#include "core/study/from_analysis.h"

#include <algorithm>

#include "core/base/limits.h"
#include "core/sim/validation.h"

namespace banditlab {

namespace {

constexpr std::size_t mostPlanned = 20;
// A run long enough to learn from, and short enough to play.
constexpr double fewestUsers = 1e3;
constexpr double mostUsers = 1e8;

/// Only those judged, if any are compared: the estimate for one that nobody saw is just its prior.
std::vector<VariantFigures> likeliest(const Analysis& analysis, std::size_t most) {
    requireRate(analysis.metric, "simulated");
    std::vector<VariantFigures> variants = analysis.variants;
    if (analysis.hasComparison())
        std::erase_if(variants, [](const VariantFigures& variant) { return !variant.amongJudged; });
    if (variants.size() <= most) return variants;
    std::ranges::stable_sort(variants, std::greater{}, &VariantFigures::judgedChance);
    variants.resize(most);
    return variants;
}

} // namespace

std::vector<Beta> posteriorsToPlanWith(const Analysis& analysis) {
    std::vector<Beta> posteriors;
    for (const VariantFigures& variant : likeliest(analysis, mostPlanned))
        posteriors.push_back(std::get<Beta>(variant.posterior));
    return posteriors;
}

Scenario scenarioFrom(const Analysis& analysis, const Dataset& data, bool withEvidence) {
    const std::vector<VariantFigures> variants = likeliest(analysis, limits::liveVariants);
    const bool mirror = analysis.metric.goal == Goal::Lowest;
    Scenario scenario;
    scenario.experiment.prior = mirror ? analysis.options.prior.mirrored() : analysis.options.prior;
    double visitors = 0;
    for (const VariantFigures& variant : variants) {
        const Beta posterior = std::get<Beta>(variant.posterior);
        VariantSpec spec{variant.name};
        visitors += variant.totals.users;
        const Counts evidence = Counts::of(variant.evidence);
        const double known = std::min<double>(std::round(evidence.visitors), limits::users);
        if (withEvidence && known > 0)
            spec.evidence = {std::min(known, mirror ? evidence.failures() : evidence.conversions), known};
        scenario.addVariant(spec, (mirror ? posterior.mirrored() : posterior).mean());
    }
    scenario.users = std::llround(std::clamp(visitors, fewestUsers, mostUsers));

    double days = 14; // with no dates, a usual length
    if (const auto periods = static_cast<double>(data.periods.size()); periods > 1)
        days = (data.periods.back().day - data.periods.front().day) * periods / (periods - 1);
    scenario.world.traffic.usersPerHour = std::clamp(std::round(visitors / days), 1.0, 1e9) / 24;
    return validated(std::move(scenario));
}

} // namespace banditlab
