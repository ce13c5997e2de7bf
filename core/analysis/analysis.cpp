#include "core/analysis/analysis.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "core/analysis/control.h"
#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/posterior/p_values.h"

namespace banditlab {
namespace {

constexpr double mismatchPValue = 0.001;

// Nobody plans a split this close to even that is not even, and a bandit soon leaves it.
constexpr double nearlyEven = 0.15;

void validate(const std::vector<NamedCounts>& variants, const AnalysisOptions& options) {
    if (variants.size() < 2) throw InputError("", "an analysis needs at least two variants to compare");
    if (variants.size() > limits::analysedVariants)
        throw InputError("", fmt::format("{} are past the limit of {} in an analysis",
                                         counted(static_cast<double>(variants.size()), "variant"),
                                         grouped(limits::analysedVariants)));
    std::set<std::string_view> names;
    for (const auto& [name, counts] : variants) {
        requireName(fmt::format("variant {}", names.size() + 1), name);
        if (!names.insert(name).second) throw InputError(name, "two variants have this name; rename one");
        validate(counts, name);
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

std::size_t findControl(const std::vector<NamedCounts>& variants, const std::optional<std::string>& named) {
    if (!named) return guessControl(variants);
    const auto found = std::ranges::find(variants, *named, &NamedCounts::name);
    if (found == variants.end())
        throw InputError("control", fmt::format("no variant is called \"{}\"", *named));
    return found - variants.begin();
}

SplitCheck checkSplit(const std::vector<Counts>& counts, const JudgedVariants& judged,
                      const AnalysisOptions& options, bool couldBeEven) {
    SplitCheck check = banditlab::checkSplit(counts, options.split);
    if (!options.split.empty() || judged.size() < 2) return check;
    const std::vector<Counts> compared = judged.pick(counts);
    const SplitCheck amongJudged = banditlab::checkSplit(compared, {});
    if (amongJudged.uneven && !options.anySplit && couldBeEven && isNearlyEven(compared))
        return {.pValue = amongJudged.pValue, .mismatch = true};
    check.uneven = amongJudged.uneven;
    return check;
}

/// Ranks the variants among all and among the judged, and finds the leader and any winner.
void rank(Analysis& analysis, const std::vector<Counts>& evidence, const JudgedVariants& judged) {
    const AnalysisOptions& options = analysis.options;
    const std::vector<Beta> everyPosterior = posteriorsOf(evidence, options.prior);
    const Standings all = standings(everyPosterior, options.goal);
    for (std::size_t i = 0; i < evidence.size(); ++i)
        analysis.variants[i].amongAll = {all.probBest[i], all.expectedLoss[i]};
    analysis.valueRemainingAmongAll = valueRemaining(everyPosterior, all.leader, options.goal);
    if (judged.size() < 2) {
        const auto merit = [](const VariantFigures& variant) {
            return std::tuple(variant.eligibility == Eligibility::Judged,
                              variant.eligibility != Eligibility::Retired, variant.amongAll.probBest);
        };
        analysis.leader = std::ranges::max_element(analysis.variants, {}, merit) - analysis.variants.begin();
        return;
    }

    const bool allJudged = judged.size() == evidence.size();
    const std::vector<Counts> counts = judged.pick(evidence);
    const std::vector<Beta> posteriors = judged.pick(everyPosterior);
    const Standings ranked = allJudged ? all : standings(posteriors, options.goal);
    for (std::size_t place = 0; place < judged.size(); ++place)
        analysis.variants[judged[place]].amongJudged = {ranked.probBest[place], ranked.expectedLoss[place]};
    analysis.leader = judged[ranked.leader];
    analysis.tied = ranked.tied;
    analysis.valueRemaining =
        allJudged ? analysis.valueRemainingAmongAll : valueRemaining(posteriors, ranked.leader, options.goal);
    if (const auto place = leaderWithData(posteriors, counts, options.goal))
        analysis.leaderWithData = judged[*place];
    if (!analysis.split.mismatch && winnerOf(ranked, counts, options)) analysis.winner = analysis.leader;
}

/// Each variant's posterior, and how it compares with the control's.
std::vector<VariantFigures> compareWithControl(const std::vector<Counts>& evidence, std::size_t control,
                                               const AnalysisOptions& options, const Progress& progress) {
    const Beta controlPosterior = options.prior.after(evidence[control]);
    const RateDistribution controlRate(controlPosterior);
    // Large experiments have many variants with the same few counts.
    std::map<std::pair<double, double>, std::size_t> firstWith;
    std::vector<VariantFigures> variants;
    for (std::size_t i = 0; i < evidence.size(); ++i) {
        progress.check();
        VariantFigures figures{.evidence = evidence[i], .posterior = options.prior.after(evidence[i])};
        if (i == control) {
            figures.interval = controlRate.interval();
        } else if (const auto [twin, fresh] =
                       firstWith.try_emplace({evidence[i].conversions, evidence[i].visitors}, i);
                   !fresh) {
            figures = variants[twin->second];
        } else {
            const RateDistribution rate(figures.posterior);
            figures.interval = rate.interval();
            figures.probBeatsControl = chanceToBeat(figures.posterior, controlPosterior, options.goal);
            figures.lift = lift(rate, controlRate);
            figures.pValue = equalRatesPValue(std::array{evidence[i], evidence[control]});
        }
        variants.push_back(std::move(figures));
    }
    return variants;
}

} // namespace

bool isNearlyEven(std::span<const Counts> counts) {
    const double even = std::reduce(counts.begin(), counts.end()).visitors / static_cast<double>(counts.size());
    return std::ranges::all_of(
        counts, [even](Counts variant) { return std::abs(variant.visitors - even) <= nearlyEven * even; });
}

SplitCheck checkSplit(std::span<const Counts> counts, const std::vector<double>& planned) {
    const double pValue = splitPValue(counts, planned.empty() ? std::vector(counts.size(), 1.0) : planned);
    const bool off = pValue < mismatchPValue;
    return {pValue, off && !planned.empty(), off && planned.empty()};
}

std::optional<std::size_t> winnerOf(const Standings& ranked, std::span<const Counts> evidence,
                                    const AnalysisOptions& options) {
    const bool wins = ranked.probBest[ranked.leader] >= options.threshold &&
                      hasEnoughData(evidence[ranked.leader], options.goal);
    return wins ? std::optional(ranked.leader) : std::nullopt;
}

std::optional<std::size_t> winnerOf(std::span<const Counts> evidence, const AnalysisOptions& options) {
    return winnerOf(standings(posteriorsOf(evidence, options.prior), options.goal), evidence, options);
}

Analysis analyse(const std::vector<NamedCounts>& variants, const AnalysisOptions& options,
                 const AnalysisBasis& basis, const Progress& progress) {
    validate(variants, options);
    std::vector<Counts> counts;
    for (const NamedCounts& variant : variants) counts.push_back(variant.counts);
    const std::vector<Counts>& evidence = basis.adjusted.empty() ? counts : basis.adjusted;
    const std::vector<Eligibility> eligibility =
        basis.eligibility.empty() ? judgeVariants(Dataset::of(variants).cells, variants.size())
                                  : basis.eligibility;
    const JudgedVariants judged(eligibility);

    const std::size_t control = findControl(variants, options.control);
    Analysis analysis{.options = options,
                      .variants = compareWithControl(evidence, control, options, progress),
                      .control = control,
                      .pValue = equalRatesPValue(evidence),
                      .split = checkSplit(counts, judged, options, basis.couldBeEvenSplit)};
    for (std::size_t i = 0; i < variants.size(); ++i) {
        analysis.variants[i].name = variants[i].name;
        analysis.variants[i].counts = counts[i];
        analysis.variants[i].eligibility = eligibility[i];
    }
    rank(analysis, evidence, judged);
    return analysis;
}

} // namespace banditlab
