#include "core/report/analysis_report.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/chart.h"
#include "core/report/glossary.h"

namespace banditlab {
namespace {

std::vector<std::size_t> byChance(const Analysis& analysis) {
    std::vector<std::size_t> order(analysis.variants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t i) { return analysis.variants[i].probBest; });
    return order;
}

std::string tooLittleData(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string needed = fmt::format("{} {}{}", fewestConversionsToWin,
                                           analysis.options.goal == Goal::Highest ? "conversions" : "failures",
                                           findings.pooled ? " while shown beside another" : "");
    if (!analysis.leaderWithData) return fmt::format("No variant has {}.", needed);
    return fmt::format(
        "{} looks best only because little is known about it: it has under {}. Among the rest, {} leads.",
        mention(leader.name), needed, mention(analysis.variants[*analysis.leaderWithData].name));
}

std::string risk(const Analysis& analysis) {
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string cost =
        fmt::format("Choosing {} risks {} of conversion rate, on average", mention(leader.name),
                    lossText(leader.expectedLoss, leader.posterior.mean()));
    if (analysis.valueRemaining == 0) return cost + ".";
    return fmt::format("{}; there is a 1 in 20 chance that another is better by {} or more.", cost,
                       analysis.valueRemaining < 0.99 ? percent(analysis.valueRemaining)
                                                      : grouped(100 * analysis.valueRemaining) + "%");
}

std::string whyNotPooled(const Findings& findings, const Dataset& data) {
    const Analysis& pooled = *findings.pooled;
    const VariantFigures& leader = pooled.variants[pooled.leader];
    std::string strata = data.periods.empty() ? "segments" : "periods";
    if (!data.periods.empty() && !data.segments.empty()) strata += " and segments";
    const std::string reason = findings.confounding == Confounding::RateAndShares
                                   ? fmt::format(
                                         "Both the overall rate and the split of traffic differ between {}, so "
                                         "plain totals can mislead.",
                                         strata)
                                   : fmt::format(
                                         "The split of traffic differs between {}, and the winner by plain "
                                         "totals does not hold up within them.",
                                         strata);
    return fmt::format(
        "{} The verdict compares variants within {}. By plain totals, {} would {} with a {} chance to be best.",
        reason, strata, mention(leader.name), pooled.winner ? "win" : "lead", chance(leader.probBest));
}

std::string priorsDisagree(const Findings& findings) {
    const auto outcome = [&](std::optional<std::size_t> winner) {
        return winner ? mention(findings.analysis.variants[*winner].name) + " wins" : "nothing wins";
    };
    return fmt::format(
        "The verdict depends on the prior: with a uniform one {}, with Jeffreys' {}, and with a weak one at "
        "the overall rate {}. More data would settle it.",
        outcome(findings.priors.uniform), outcome(findings.priors.jeffreys), outcome(findings.priors.weak));
}

std::optional<std::string> bestRateIsNotLeader(const Analysis& analysis) {
    const double sign = analysis.options.goal == Goal::Highest ? 1 : -1;
    const auto merit = [sign](const VariantFigures& variant) {
        return variant.evidence.visitors > 0 ? sign * variant.evidence.rate() : -HUGE_VAL;
    };
    const VariantFigures& best = *std::ranges::max_element(analysis.variants, {}, merit);
    const VariantFigures& leader = analysis.variants[analysis.leader];
    if (merit(best) <= merit(leader) || !analysis.leaderHasData() || analysis.tied) return std::nullopt;
    return fmt::format(
        "{} has the best observed rate ({}), but {} is likelier to be best. {}", mention(best.name),
        rateText(best.evidence.rate()), mention(leader.name),
        best.evidence.visitors < leader.evidence.visitors
            ? fmt::format("With only {}, that rate may well be luck.", counted(best.counts.visitors, "visitor"))
            : "It has less data, so its true rate could be much better than it looks.");
}

std::string liftText(const std::optional<Lift>& lift) {
    if (!lift) return "control";
    const auto& [median, interval] = *lift;
    const int decimals = interval.width() > 0.5 ? 0 : percentDecimals(interval.width() / 5);
    return fmt::format("{} ({} to {})", signedPercent(median, decimals), signedPercent(interval.low, decimals),
                       signedPercent(interval.high, decimals));
}

std::string pValueText(std::optional<double> pValue) {
    if (!pValue) return "–";
    return *pValue < 0.001 ? "<0.001" : grouped(*pValue, *pValue < 0.1 ? 3 : 2);
}

} // namespace

Headline splitMismatch() {
    return {"No verdict: the traffic was not split as planned.",
            "The visitors do not fit the plan (chi-square p < 0.001). Look for a fault in assignment or "
            "logging before trusting these figures."};
}

Headline verdict(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string odds = chance(leader.probBest);
    if (analysis.split.mismatch) return splitMismatch();
    if (!analysis.leaderHasData()) return {"Inconclusive: too little data.", tooLittleData(findings)};
    if (analysis.winner)
        return {fmt::format("{} wins: {} chance to be best.", mention(leader.name), odds), risk(analysis)};
    if (analysis.tied) return {"Inconclusive: the leading variants are level.", risk(analysis)};
    return {fmt::format("Inconclusive: {} leads with a {} chance to be best, short of {}%.",
                        mention(leader.name), odds, plain(100 * analysis.options.threshold)),
            risk(analysis)};
}

std::vector<std::string> notes(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    std::vector<std::string> notes;
    if (findings.pooled) notes.push_back(whyNotPooled(findings, data));
    if (findings.neverTogether)
        notes.emplace_back(
            "No two variants share a date, so the difference between them may be a difference between days.");
    if (!findings.priors.agrees() && !analysis.split.mismatch) notes.push_back(priorsDisagree(findings));
    if (const auto surprise = bestRateIsNotLeader(analysis)) notes.push_back(*surprise);
    if (!analysis.leaderHasData() && analysis.leaderWithData && analysis.options.prior.weight() <= 2)
        notes.emplace_back(
            "This prior flatters variants with few visitors. A weak prior at the overall rate, as strong as a "
            "few conversions, would not.");
    if (analysis.split.uneven)
        notes.emplace_back(
            "The traffic is uneven. That is normal for a bandit; if a split was planned, give it, to have it "
            "checked.");
    return notes;
}

std::string nextStep(const Analysis& analysis) {
    std::vector<std::string> shares;
    double rest = 1;
    const std::vector<std::size_t> order = byChance(analysis);
    for (const std::size_t i : std::span(order).first(order.size() > 5 ? 4 : order.size())) {
        shares.push_back(fmt::format("{} to {}", chance(analysis.variants[i].probBest, 0),
                                     mention(analysis.variants[i].name)));
        rest -= analysis.variants[i].probBest;
    }
    if (shares.size() < order.size())
        shares.push_back(fmt::format("{} to the other {}", chance(rest, 0),
                                     grouped(static_cast<double>(order.size() - shares.size()))));
    return fmt::format("Thompson sampling would now send {}.", fmt::join(shares, ", "));
}

Table analysisTable(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    std::vector<std::size_t> order = byChance(analysis);
    std::ranges::stable_partition(order, [&](std::size_t i) {
        return hasEnoughData(analysis.variants[i].evidence, analysis.options.goal);
    });
    if (order.size() <= mostChartedVariants) std::ranges::sort(order);
    Table table{{{"Variant"},
                 {"Visitors", glossary::visitors},
                 {"Conversions", glossary::conversions},
                 {findings.pooled ? "Adjusted rate" : "Estimated rate",
                  findings.pooled ? glossary::adjustedRate : glossary::estimate},
                 {"95% interval", glossary::interval},
                 {"Lift (95% interval)", glossary::lift},
                 {"Beats control", glossary::probBeatsControl},
                 {"p-value", glossary::pValue},
                 {"Expected loss", glossary::expectedLoss},
                 {"Chance to be best", glossary::probBest}},
                order.size()};
    table.row = [&analysis, order,
                 shown = variantsThatMatter(analysis, mostChartedVariants)](std::size_t index) {
        const VariantFigures& variant = analysis.variants[order[index]];
        const double mean = variant.posterior.mean();
        return Table::Row{
            {variant.name, grouped(variant.counts.visitors), plain(variant.counts.conversions, 12),
             rateText(mean, variant.interval), intervalText(variant.interval), liftText(variant.lift),
             variant.probBeatsControl ? chance(*variant.probBeatsControl) : "–", pValueText(variant.pValue),
             lossText(variant.expectedLoss, mean), chance(variant.probBest)},
            colourOf(shown, order[index]),
            variant.probBest};
    };
    return table;
}

Table segmentTable(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    const std::vector<std::size_t> shown = variantsThatMatter(analysis, 5);
    SegmentResult whole{"All segments", sumByVariant(data.cells, data.variants.size())};
    if (analysis.leaderHasData() && !analysis.tied)
        std::tie(whole.leader, whole.probBest) =
            std::tie(analysis.leader, analysis.variants[analysis.leader].probBest);

    Table table{{{"Segment"}, {"Visitors"}}, findings.segments.size() + 1};
    for (const std::size_t i : shown)
        table.columns.push_back({analysis.variants[i].name, glossary::observedRate});
    table.columns.insert(table.columns.end(), {{"Leader"}, {"Chance to be best", glossary::probBest}});
    table.row = [&findings, shown, whole](std::size_t index) {
        const SegmentResult& segment = index == 0 ? whole : findings.segments[index - 1];
        Table::Row row{
            {segment.name,
             grouped(std::accumulate(segment.counts.begin(), segment.counts.end(), Counts{}).visitors)}};
        for (const std::size_t i : shown)
            row.cells.push_back(
                segment.counts[i].visitors > 0 ? rateText(std::min(1.0, segment.counts[i].rate())) : "–");
        row.cells.push_back(segment.leader ? findings.analysis.variants[*segment.leader].name : "none yet");
        row.cells.push_back(segment.leader ? chance(segment.probBest) : "–");
        if (segment.leader) row.bar = segment.probBest;
        return row;
    };
    return table;
}

std::vector<std::size_t> variantsThatMatter(const Analysis& analysis, std::size_t most) {
    double visitors = 1;
    for (const VariantFigures& variant : analysis.variants) visitors += variant.counts.visitors;
    std::vector<std::size_t> order = byChance(analysis);
    std::ranges::stable_sort(order, std::greater{}, [&](std::size_t i) {
        const bool known =
            !analysis.leaderHasData() && hasEnoughData(analysis.variants[i].evidence, analysis.options.goal);
        const bool needed = i == analysis.control || i == analysis.leader || i == analysis.leaderWithData;
        return (needed ? 4 : 0) + (known ? 2 : 0) + analysis.variants[i].probBest +
               analysis.variants[i].counts.visitors / visitors;
    });
    order.resize(std::min(most, order.size()));
    std::ranges::sort(order);
    return order;
}

std::optional<std::size_t> colourOf(const std::vector<std::size_t>& charted, std::size_t variant) {
    const auto found = std::ranges::find(charted, variant);
    return found != charted.end() ? std::optional<std::size_t>(found - charted.begin()) : std::nullopt;
}

} // namespace banditlab
