#include "core/report/analysis_notes.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "core/report/metric_terms.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

std::string widthText(double weight) {
    return fmt::format("{} times as wide", plain(1 / std::sqrt(std::max(weight, 1e-12)), 2));
}

std::string whyNotJudged(Eligibility eligibility) {
    switch (eligibility) {
    case Eligibility::NoVisitors:
        return "no visitors";
    case Eligibility::FewVisitors:
        return fmt::format("under {} visitors, while another variant has at least {} times as many",
                           fewestVisitorsJudged, dwarfingFactor);
    case Eligibility::Apart:
        return "no date in common with the variants that are judged";
    case Eligibility::Retired:
    case Eligibility::Judged:
        break;
    }
    return "retired";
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

std::optional<std::string> bestObservedIsNotLeader(const Analysis& analysis) {
    const double sign = signOf(analysis.metric.goal);
    const auto merit = [sign](const VariantFigures& variant) {
        return variant.amongJudged && variant.evidence.users > 0 ? sign * variant.evidence.mean() : -HUGE_VAL;
    };
    const VariantFigures& best = *std::ranges::max_element(analysis.variants, {}, merit);
    const VariantFigures& leader = analysis.variants[analysis.leader];
    if (merit(best) <= merit(leader) || !analysis.leaderHasData() || analysis.tied) return std::nullopt;
    const MetricTerms terms = termsOf(analysis.metric);
    const std::string why =
        best.evidence.users < leader.evidence.users
            ? fmt::format("With only {}, that {} may well be luck.", counted(best.totals.users, "visitor"),
                          terms.noun)
            : fmt::format("It has less data, so its true {} could be much better than it looks.", terms.noun);
    return fmt::format("{} has the best observed {} ({}), but {} is likelier to be best. {}",
                       mention(best.name), terms.noun, valueText(best.evidence.mean(), terms.unit),
                       mention(leader.name), why);
}

} // namespace

std::string whyAdjusted(const Findings& findings, const Dataset& data) {
    const auto& [confounding, late, noise] = findings.adjustment;
    std::string strata = data.periods.empty() ? "segments" : "periods";
    if (!data.periods.empty() && !data.segments.empty()) strata += " and segments";
    std::string text;
    if (confounding == Confounding::RateAndShares)
        text = fmt::format(
            "Both the overall rate and the split of traffic differ between {}, so plain totals can mislead. ",
            strata);
    if (confounding == Confounding::Shares)
        text = fmt::format("The split of traffic differs between {}, so plain totals can mislead. ", strata);
    if (confounding != Confounding::None)
        text += fmt::format("The verdict compares variants within {}. ", strata);
    if (late && late->evident)
        text += fmt::format(
            "About {} of the conversions seem to be dated after their visit, and it allows for that. ",
            percent(late->lag, 0));
    else if (late)
        text += "It allows for conversions that may be dated after their visit. ";
    if (noise)
        text += fmt::format(
            "Each variant's rate wanders from period to period by more than chance, so the intervals are {}. ",
            widthText(noise->weight));
    const Analysis& pooled = *findings.pooled;
    const VariantFigures& leader = pooled.variants[pooled.leader];
    return text + fmt::format("By plain totals, {} would {} with a {} chance to be best.", mention(leader.name),
                              pooled.winner ? "win" : "lead", chance(leader.judgedChance()));
}

std::optional<std::string> segmentReversal(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    std::vector<std::string> losses;
    for (const SegmentResult& segment : findings.segments)
        if (segment.reversesLeader)
            losses.push_back(fmt::format("to {} in the segment {}",
                                         mention(analysis.variants[*segment.leader].name),
                                         mention(segment.name)));
    if (losses.empty()) return std::nullopt;
    return fmt::format("But {} clearly loses {}.", mention(analysis.variants[analysis.leader].name),
                       inWords(losses));
}

std::optional<std::string> heldUpWinner(const Analysis& analysis) {
    if (analysis.winner || analysis.split.mismatch) return std::nullopt;
    double most = 0;
    for (const VariantFigures& variant : analysis.variants)
        if (variant.amongJudged) most = std::max(most, variant.totals.users);
    std::vector<std::string> small;
    std::vector<std::size_t> large;
    std::vector<Totals> evidence;
    for (std::size_t i = 0; i < analysis.variants.size(); ++i) {
        const VariantFigures& variant = analysis.variants[i];
        if (!variant.amongJudged) continue;
        if (dwarfingFactor * variant.totals.users <= most) {
            small.push_back(mention(variant.name));
        } else {
            large.push_back(i);
            evidence.push_back(variant.evidence);
        }
    }
    const auto place = small.empty() || large.size() < 2
                           ? std::nullopt
                           : winnerOf(evidence, analysis.metric, analysis.options);
    if (!place) return std::nullopt;
    return fmt::format("Too little is known about {} to rule {} out. Among the rest, {} wins.", inWords(small),
                       small.size() > 1 ? "them" : "it", mention(analysis.variants[large[*place]].name));
}

std::vector<std::string> unjudgedNotes(const Analysis& analysis) {
    using enum Eligibility;
    std::vector<std::string> notes;
    for (const Eligibility reason : {NoVisitors, FewVisitors, Apart, Retired}) {
        std::vector<std::string> names;
        for (const VariantFigures& variant : analysis.variants)
            if (variant.eligibility == reason) names.push_back(mention(variant.name));
        const bool headlineSaysIt = reason == Apart && !analysis.hasComparison();
        if (!names.empty() && !headlineSaysIt)
            notes.push_back(fmt::format("{} {} not judged: {}.", inWords(names),
                                        names.size() > 1 ? "are" : "is", whyNotJudged(reason)));
    }
    return notes;
}

std::vector<std::string> notes(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    std::vector<std::string> notes;
    if (findings.pooled) notes.push_back(whyAdjusted(findings, data));
    if (const auto reversal = segmentReversal(findings))
        notes.push_back(fmt::format(
            "{} leads overall. {} Luck is unlikely to explain that, so consider a separate choice there.",
            mention(analysis.variants[analysis.leader].name), *reversal));
    std::ranges::copy(unjudgedNotes(analysis), std::back_inserter(notes));
    if (!findings.priors.agrees() && !analysis.split.mismatch) notes.push_back(priorsDisagree(findings));
    if (const auto surprise = bestObservedIsNotLeader(analysis)) notes.push_back(*surprise);
    const bool hasFlatPrior =
        analysis.metric.kind == MetricKind::Rate && analysis.options.prior.weight() <= uniformPrior.weight();
    if (!analysis.leaderHasData() && analysis.leaderWithData && hasFlatPrior)
        notes.emplace_back(
            "This prior flatters variants with few visitors. A weak prior at the overall rate, as strong as a "
            "few conversions, would not.");
    if (analysis.split.uneven && !analysis.options.anySplit)
        notes.emplace_back(
            "The traffic is uneven. That is normal for a bandit; if a split was planned, give it, to have it "
            "checked.");
    return notes;
}

std::vector<std::string> provenanceNotes(const Provenance& provenance) {
    std::vector<std::string> notes;
    if (!provenance.counted.empty()) notes.push_back(fmt::format("The rate is {}.", provenance.counted));
    if (!provenance.filters.empty())
        notes.push_back(fmt::format("Only some rows were counted: {}.", fmt::join(provenance.filters, "; ")));
    if (!provenance.removed.empty())
        notes.push_back(fmt::format("Taken out of the comparison: {}.", inWords(provenance.removed, 12)));
    return notes;
}

std::vector<std::string> readingNotes(const Dataset& data) {
    std::vector<std::string> notes = provenanceNotes(data.provenance);
    notes.insert(notes.end(), data.notes.begin(), data.notes.end());
    return notes;
}

} // namespace banditlab
