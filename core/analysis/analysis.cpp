#include "core/analysis/analysis.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/analysis/control.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/base/require.h"
#include "core/posterior/p_values.h"

namespace banditlab {
namespace {

void validate(const Dataset& data, const AnalysisOptions& options) {
    const std::vector<NamedTotals> variants = data.totals();
    if (variants.size() < 2) throw InputError("", "an analysis needs at least two variants to compare");
    if (variants.size() > limits::analysedVariants)
        throw InputError("", fmt::format("{} are past the limit of {} in an analysis",
                                         counted(static_cast<double>(variants.size()), "variant"),
                                         grouped(limits::analysedVariants)));
    std::set<std::string_view> names;
    for (const auto& [name, totals] : variants) {
        requireName(fmt::format("variant {}", names.size() + 1), name);
        if (!names.insert(name).second) throw InputError(name, "two variants have this name; rename one");
        validate(totals, data.metric.kind, name);
    }
    validate(options.prior, "prior");
    if (!(options.threshold > 0.5 && options.threshold < 1))
        throw InputError("threshold", plain(options.threshold) + " must lie between 0.5 and 1, such as 0.95");
    if (options.split.empty()) return;
    if (options.split.size() != variants.size())
        throw InputError("split", fmt::format("it needs one weight for each of the {} variants, and has {}",
                                              variants.size(), options.split.size()));
    for (const double weight : options.split) requireRange("split", weight, 0, limits::users);
    if (std::ranges::max(options.split) == 0) throw InputError("split", "the weights cannot all be 0");
}

std::size_t findControl(const std::vector<std::string>& variants, const std::optional<std::string>& named) {
    if (!named) return guessControl(variants);
    const auto found = std::ranges::find(variants, *named);
    if (found == variants.end())
        throw InputError("control", fmt::format("no variant is called \"{}\"", *named));
    return found - variants.begin();
}

SplitCheck checkSplitAmong(const std::vector<Totals>& totals, const JudgedVariants& judged,
                           const AnalysisOptions& options, bool couldBeEven) {
    SplitCheck check = checkSplit(totals, options.split);
    if (!options.split.empty() || judged.size() < 2) return check;
    const std::vector<Totals> compared = judged.pick(totals);
    const SplitCheck amongJudged = checkSplit(compared, {});
    if (amongJudged.uneven && !options.anySplit && couldBeEven && isNearlyEven(compared))
        return {.pValue = amongJudged.pValue, .mismatch = true};
    check.uneven = amongJudged.uneven;
    return check;
}

bool leaderWins(const Standings& ranked, std::span<const Totals> evidence, const Metric& metric,
                double threshold) {
    return ranked.probBest[ranked.leader] >= threshold && hasEnoughData(evidence[ranked.leader], metric);
}

/// Ranks the variants among all and among the judged, and finds the leader and any winner.
void rank(Analysis& analysis, const std::vector<Totals>& evidence, const std::vector<Posterior>& everyPosterior,
          const JudgedVariants& judged) {
    const Metric& metric = analysis.metric;
    const Standings all = standings(everyPosterior, metric.goal);
    for (std::size_t i = 0; i < evidence.size(); ++i)
        analysis.variants[i].amongAll = {all.probBest[i], all.expectedLoss[i]};
    analysis.valueRemainingAmongAll = valueRemaining(everyPosterior, all.leader, metric.goal);
    if (judged.size() < 2) {
        const auto merit = [](const VariantFigures& variant) {
            return std::tuple(variant.eligibility == Eligibility::Judged,
                              variant.eligibility != Eligibility::Retired, variant.amongAll.probBest);
        };
        analysis.leader = std::ranges::max_element(analysis.variants, {}, merit) - analysis.variants.begin();
        return;
    }

    const bool allJudged = judged.size() == evidence.size();
    const std::vector<Totals> totals = judged.pick(evidence);
    const std::vector<Posterior> posteriors = judged.pick(everyPosterior);
    const Standings ranked = allJudged ? all : standings(posteriors, metric.goal);
    for (std::size_t place = 0; place < judged.size(); ++place)
        analysis.variants[judged[place]].amongJudged = {ranked.probBest[place], ranked.expectedLoss[place]};
    analysis.leader = judged[ranked.leader];
    analysis.tied = ranked.tied;
    analysis.valueRemaining =
        allJudged ? analysis.valueRemainingAmongAll : valueRemaining(posteriors, ranked.leader, metric.goal);
    if (const auto place = leaderWithData(posteriors, totals, metric)) analysis.leaderWithData = judged[*place];
    if (!analysis.split.mismatch && leaderWins(ranked, totals, metric, analysis.options.threshold))
        analysis.winner = analysis.leader;
}

/// Each variant's interval, and how it compares with the control.
std::vector<VariantFigures> compareWithControl(const std::vector<Totals>& evidence,
                                               const std::vector<Posterior>& posteriors, std::size_t control,
                                               const Metric& metric, const Progress& progress) {
    const Distribution ofControl(posteriors[control]);
    // Large experiments have many variants with the same few counts.
    std::map<Totals, std::size_t> firstWith;

    std::vector<VariantFigures> variants;
    for (std::size_t i = 0; i < evidence.size(); ++i) {
        progress.check();
        VariantFigures figures{.evidence = evidence[i], .posterior = posteriors[i]};
        if (i == control) {
            figures.interval = ofControl.interval();
        } else if (const auto twin = firstWith.find(evidence[i]); twin != firstWith.end()) {
            figures = variants[twin->second];
        } else {
            firstWith[evidence[i]] = i;
            const Distribution own(posteriors[i]);
            figures.interval = own.interval();
            figures.probBeatsControl = chanceToBeat(posteriors[i], posteriors[control], metric.goal);
            figures.lift = lift(own, ofControl);
            figures.pValue = equalMeansPValue(std::array{evidence[i], evidence[control]}, metric.kind);
        }
        variants.push_back(std::move(figures));
    }
    return variants;
}

} // namespace

std::optional<std::size_t> winnerOf(std::span<const Totals> evidence, const Metric& metric,
                                    const AnalysisOptions& options) {
    const Standings ranked = standings(posteriorsOf(evidence, metric.kind, options.prior), metric.goal);
    return leaderWins(ranked, evidence, metric, options.threshold) ? std::optional(ranked.leader)
                                                                   : std::nullopt;
}

Analysis analyse(const Dataset& data, const AnalysisOptions& options, const AnalysisBasis& basis,
                 const Progress& progress) {
    validate(data, options);
    const std::vector<Totals> totals = sumByVariant(data.cells, data.variants.size());
    const std::vector<Totals>& evidence = basis.adjusted.empty() ? totals : basis.adjusted;
    const std::vector<Posterior> posteriors = posteriorsOf(evidence, data.metric.kind, options.prior);
    const std::vector<Eligibility> eligibility =
        basis.eligibility.empty() ? judgeVariants(data.cells, totals.size()) : basis.eligibility;
    const JudgedVariants judged(eligibility);
    const std::size_t control = findControl(data.variants, options.control);

    Analysis analysis{.metric = data.metric,
                      .options = options,
                      .variants = compareWithControl(evidence, posteriors, control, data.metric, progress),
                      .control = control,
                      .pValue = equalMeansPValue(evidence, data.metric.kind),
                      .split = checkSplitAmong(totals, judged, options, basis.couldBeEvenSplit)};
    for (std::size_t i = 0; i < totals.size(); ++i) {
        analysis.variants[i].name = data.variants[i];
        analysis.variants[i].totals = totals[i];
        analysis.variants[i].eligibility = eligibility[i];
    }
    rank(analysis, evidence, posteriors, judged);
    return analysis;
}

} // namespace banditlab
