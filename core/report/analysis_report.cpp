#include "core/report/analysis_report.h"

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/glossary.h"
#include "core/stats/standings.h"

namespace banditlab {
namespace {

std::string tooLittleData(const Analysis& analysis) {
    const std::string needed = fmt::format("{} {}", fewestConversionsToWin,
                                           analysis.options.goal == Goal::Highest ? "conversions" : "failures");
    if (!analysis.leaderWithData) return fmt::format("No variant has {} yet.", needed);
    return fmt::format(
        "{} looks best only because little is known about it: it has under {}. Among the rest, {} leads.",
        analysis.variants[analysis.leader].name, needed, analysis.variants[*analysis.leaderWithData].name);
}

bool leaderHasData(const Analysis& analysis) {
    return hasEnoughData(analysis.variants[analysis.leader].counts, analysis.options.goal);
}

} // namespace

Headline verdict(const Analysis& analysis) {
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string odds = chance(leader.probBest);
    const std::string risk =
        fmt::format("Choosing {} has an expected loss of {}. The value remaining is {}.", leader.name,
                    lossText(leader.expectedLoss, leader.posterior.mean()),
                    analysis.valueRemaining < 1 ? percent(analysis.valueRemaining)
                                                : grouped(100 * analysis.valueRemaining) + "%");
    if (analysis.split.mismatch) return {"No verdict: the traffic was not split as planned.", ""};
    if (!leaderHasData(analysis)) return {"Inconclusive: too little data.", ""};
    if (analysis.winner) return {fmt::format("{} wins: {} chance to be best.", leader.name, odds), risk};
    if (analysis.tied) return {"Inconclusive: the leading variants are level.", risk};
    return {fmt::format("Inconclusive: {} leads with a {} chance to be best, short of {}%.", leader.name, odds,
                        plain(100 * analysis.options.threshold)),
            risk};
}

std::vector<std::string> notes(const Analysis& analysis) {
    std::vector<std::string> notes;
    if (analysis.split.mismatch)
        notes.emplace_back(
            "The visitors do not match the planned split (chi-square p < 0.001). Look for a fault in "
            "assignment or logging before trusting these figures.");
    if (!leaderHasData(analysis)) notes.push_back(tooLittleData(analysis));
    if (analysis.split.uneven)
        notes.emplace_back(
            "The traffic is uneven. That is normal for a bandit; if a split was planned, give it, to have it "
            "checked.");
    return notes;
}

Table analysisTable(const Analysis& analysis) {
    const auto row = [&analysis](std::size_t index) {
        const VariantFigures& variant = analysis.variants[index];
        const double mean = variant.posterior.mean();
        std::string lift = "control";
        if (const auto& [median, interval] = variant.lift.value_or(Lift()); variant.lift) {
            const int decimals = percentDecimals(interval.width() / 5);
            lift = fmt::format("{} ({} to {})", signedPercent(median, decimals),
                               signedPercent(interval.low, decimals), signedPercent(interval.high, decimals));
        }
        return Table::Row{
            {variant.name, grouped(variant.counts.visitors), plain(variant.counts.conversions, 12),
             rateText(mean, variant.interval), intervalText(variant.interval), lift,
             variant.probBeatsControl ? chance(*variant.probBeatsControl) : "–",
             lossText(variant.expectedLoss, mean), chance(variant.probBest)},
            index,
            variant.probBest};
    };
    return {{{"Variant"},
             {"Visitors", glossary::visitors},
             {"Conversions", glossary::conversions},
             {"Estimated rate"},
             {"95% interval", glossary::interval},
             {"Lift (95% interval)"},
             {"Chance to beat control"},
             {"Expected loss", glossary::expectedLoss},
             {"Chance to be best", glossary::probBest}},
            analysis.variants.size(),
            row};
}

} // namespace banditlab
