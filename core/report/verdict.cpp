
#include "core/report/verdict.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/analysis_notes.h"
#include "core/report/charted_variants.h"
#include "core/report/metric_terms.h"
#include "core/view/chart.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

std::string tooLittleData(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const std::string needed =
        fmt::format("{} {}{}", leastEvidenceToWin, termsOf(analysis.metric).evidence,
                    findings.pooled ? "' worth of evidence, once like is compared with like" : "");
    if (!analysis.leaderWithData) return fmt::format("No variant has {}.", needed);
    return fmt::format(
        "{} looks best only because little is known about it: it has under {}. Among the rest, {} leads.",
        mention(leader.name), needed, mention(analysis.variants[*analysis.leaderWithData].name));
}

std::string risk(const Analysis& analysis) {
    const VariantFigures& leader = analysis.variants[analysis.leader];
    const MetricTerms terms = termsOf(analysis.metric);
    const std::string cost = fmt::format(
        "Choosing {} risks {} of {}, on average", mention(leader.name),
        differenceText(leader.amongJudged->expectedLoss, meanOf(leader.posterior), terms.unit), terms.quantity);
    if (analysis.valueRemaining == 0) return cost + ".";
    return fmt::format("{}; there is a 1 in 20 chance that another is better by {} or more.", cost,
                       analysis.valueRemaining < 0.99 ? percent(analysis.valueRemaining)
                                                      : grouped(100 * analysis.valueRemaining) + "%");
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

} // namespace

Headline splitMismatch() {
    return {"No verdict: the traffic was not split as planned.",
            "The visitors do not fit the plan (chi-square p < 0.001). Look for a fault in assignment or "
            "logging before trusting these figures."};
}

Headline verdict(const Findings& findings) {
    Headline headline = plainVerdict(findings);
    if (findings.analysis.metric.goal == Goal::Lowest) headline.detail += " Lower is better here.";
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
    constexpr std::size_t mostParts = 5; // the rest together count as one
    const std::size_t named = order.size() > mostParts ? mostParts - 1 : order.size();
    for (const std::size_t i : std::span(order).first(named)) {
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

} // namespace banditlab
