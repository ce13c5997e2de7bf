#include "core/report/analysis_report.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/analysis_notes.h"
#include "core/report/chart.h"
#include "core/report/glossary.h"

namespace banditlab {
namespace {

std::vector<std::size_t> byChance(const Analysis& analysis) {
    std::vector<std::size_t> order(analysis.variants.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t i) { return analysis.variants[i].judgedChance(); });
    return order;
}

std::string tooLittleData(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string needed = fmt::format(
        "{} {}{}", fewestConversionsToWin, analysis.options.goal == Goal::Highest ? "conversions" : "failures",
        findings.pooled ? "' worth of evidence, once like is compared with like" : "");
    if (!analysis.leaderWithData) return fmt::format("No variant has {}.", needed);
    return fmt::format(
        "{} looks best only because little is known about it: it has under {}. Among the rest, {} leads.",
        mention(leader.name), needed, mention(analysis.variants[*analysis.leaderWithData].name));
}

std::string risk(const Analysis& analysis) {
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string cost =
        fmt::format("Choosing {} risks {} of conversion rate, on average", mention(leader.name),
                    lossText(leader.amongJudged->expectedLoss, leader.posterior.mean()));
    if (analysis.valueRemaining == 0) return cost + ".";
    return fmt::format("{}; there is a 1 in 20 chance that another is better by {} or more.", cost,
                       analysis.valueRemaining < 0.99 ? percent(analysis.valueRemaining)
                                                      : grouped(100 * analysis.valueRemaining) + "%");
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

Headline nothingToCompare(const Analysis& analysis) {
    if (analysis.variants[analysis.leader].eligibility == Eligibility::Judged)
        return {"Inconclusive: too little data.",
                fmt::format("Only {} can be judged, so there is nothing to compare it with.",
                            mention(analysis.variants[analysis.leader].name))};
    if (std::ranges::count(analysis.variants, Eligibility::Apart, &VariantFigures::eligibility) == 0)
        return {"Inconclusive: too little data.", "No variant has enough visitors to be judged."};
    return {"No verdict: the variants never ran at the same time.",
            "A difference between them may be a difference between days. If the dates are only labels, import "
            "the file with no date column (--date none)."};
}

Headline nearlyEvenSplit() {
    return {
        "No verdict: the split is nearly even, but too uneven to be chance.",
        "If it was meant to be even, users were lost on one side (chi-square p < 0.001): look for a fault in "
        "assignment or logging. If it was not, give the planned split, or allow any (--split any)."};
}

Headline plainVerdict(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string odds = chance(leader.judgedChance());
    if (analysis.split.mismatch) return analysis.options.split.empty() ? nearlyEvenSplit() : splitMismatch();
    if (!analysis.hasComparison()) return nothingToCompare(analysis);
    if (!analysis.leaderHasData()) return {"Inconclusive: too little data.", tooLittleData(findings)};
    if (analysis.winner)
        return {fmt::format("{} wins: {} chance to be best.", mention(leader.name), odds), risk(analysis)};
    if (analysis.tied) return {"Inconclusive: the leading variants are level.", risk(analysis)};
    return {fmt::format("Inconclusive: {} leads with a {} chance to be best, short of {}%.",
                        mention(leader.name), odds, plain(100 * analysis.options.threshold)),
            heldUpWinner(analysis).value_or(risk(analysis))};
}

/// A variant that is not judged shows its counts and its own rate, and no comparison.
std::vector<std::string> cellsOf(const VariantFigures& variant, bool controlIsSeen) {
    const double mean = variant.posterior.mean();
    const bool seen = variant.counts.visitors > 0;
    const bool compared = variant.amongJudged && (controlIsSeen || !variant.lift);
    const auto shownIf = [](bool shown, const std::string& text) { return shown ? text : "–"; };
    return {variant.name,
            grouped(variant.counts.visitors),
            plain(variant.counts.conversions, 12),
            shownIf(seen, rateText(mean, variant.interval)),
            shownIf(seen, intervalText(variant.interval)),
            shownIf(compared || !variant.lift, liftText(variant.lift)),
            shownIf(compared && variant.probBeatsControl, chance(variant.probBeatsControl.value_or(0))),
            shownIf(compared, pValueText(variant.pValue)),
            variant.amongJudged ? lossText(variant.amongJudged->expectedLoss, mean) : "–",
            variant.amongJudged ? chance(variant.amongJudged->probBest)
                                : shownIf(variant.eligibility != Eligibility::Judged, "too little data")};
}

} // namespace

Headline splitMismatch() {
    return {"No verdict: the traffic was not split as planned.",
            "The visitors do not fit the plan (chi-square p < 0.001). Look for a fault in assignment or "
            "logging before trusting these figures."};
}

Headline verdict(const Findings& findings) {
    Headline headline = plainVerdict(findings);
    if (findings.analysis.options.goal == Goal::Lowest) headline.detail += " Lower is better here.";
    if (const auto reversal = segmentReversal(findings); reversal && !findings.analysis.split.mismatch)
        headline.detail = *reversal + ' ' + headline.detail;
    return headline;
}

std::string nextStep(const Analysis& analysis) {
    if (analysis.split.mismatch) return "Explain the split before you move any traffic.";
    if (!analysis.hasComparison()) return "Show the variants side by side, to enough visitors each.";
    std::vector<std::string> shares;
    double rest = 1;
    std::vector<std::size_t> order = byChance(analysis);
    const bool allJudged =
        std::erase_if(order, [&](std::size_t i) { return !analysis.variants[i].amongJudged; }) == 0;
    for (const std::size_t i : std::span(order).first(order.size() > 5 ? 4 : order.size())) {
        shares.push_back(fmt::format("{} to {}", chance(analysis.variants[i].judgedChance(), 0),
                                     mention(analysis.variants[i].name)));
        rest -= analysis.variants[i].judgedChance();
    }
    if (shares.size() < order.size())
        shares.push_back(fmt::format("{} to the other {}", chance(rest, 0),
                                     grouped(static_cast<double>(order.size() - shares.size()))));
    return fmt::format("{}Thompson sampling would now send {}.", allJudged ? "" : "Among the variants judged, ",
                       fmt::join(shares, ", "));
}

Table analysisTable(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    std::vector<std::size_t> order = byChance(analysis);
    std::ranges::stable_partition(order, [&](std::size_t i) {
        return analysis.variants[i].amongJudged &&
               hasEnoughData(analysis.variants[i].evidence, analysis.options.goal);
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
        return Table::Row{cellsOf(variant, analysis.variants[analysis.control].counts.visitors > 0),
                          colourOf(shown, order[index]),
                          variant.amongJudged ? std::optional(variant.amongJudged->probBest) : std::nullopt};
    };
    return table;
}

Table segmentTable(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    const std::vector<std::size_t> shown = variantsThatMatter(analysis, 5);
    SegmentResult whole{"All segments", sumByVariant(data.cells, data.variants.size())};
    if (analysis.leaderHasData() && !analysis.tied) {
        whole.leader = analysis.leader;
        whole.probBest = analysis.variants[analysis.leader].judgedChance();
    }

    Table table{{{"Segment", glossary::segment}, {"Visitors"}}, findings.segments.size() + 1};
    for (const std::size_t i : shown) table.columns.push_back({analysis.variants[i].name});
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
        return (needed ? 4 : 0) + (known ? 2 : 0) + analysis.variants[i].judgedChance() +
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
