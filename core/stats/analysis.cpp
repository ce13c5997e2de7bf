#include "core/stats/analysis.h"

#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/base/checks.h"
#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/stats/chi_square.h"
#include "core/stats/standings.h"

namespace banditlab {
namespace {

constexpr double mismatchPValue = 0.001;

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
    const auto found = std::ranges::find_if(variants, [&](const NamedCounts& variant) {
        const auto lower = [](unsigned char c) { return std::tolower(c); };
        return named ? variant.name == *named
                     : std::ranges::equal(variant.name, std::string_view("control"), {}, lower);
    });
    if (found != variants.end()) return found - variants.begin();
    if (named) throw InputError("control", fmt::format("no variant is called \"{}\"", *named));
    return 0;
}

} // namespace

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

Analysis analyse(const std::vector<NamedCounts>& variants, const AnalysisOptions& options,
                 std::span<const Counts> adjusted, const Progress& progress) {
    validate(variants, options);
    std::vector<Counts> counts;
    for (const NamedCounts& variant : variants) counts.push_back(variant.counts);
    const std::span<const Counts> evidence = adjusted.empty() ? counts : adjusted;
    const std::vector<Beta> posteriors = posteriorsOf(evidence, options.prior);

    const Standings ranked = standings(posteriors, options.goal);
    Analysis result{.options = options,
                    .control = findControl(variants, options.control),
                    .leader = ranked.leader,
                    .tied = ranked.tied,
                    .leaderWithData = leaderWithData(posteriors, evidence, options.goal),
                    .valueRemaining = valueRemaining(posteriors, ranked.leader, options.goal),
                    .pValue = equalRatesPValue(evidence),
                    .split = checkSplit(counts, options.split)};
    if (!result.split.mismatch) result.winner = winnerOf(ranked, evidence, options);

    const RateDistribution control(posteriors[result.control]);
    // Large experiments have many variants with the same few counts.
    std::map<std::pair<double, double>, std::size_t> firstWith;
    for (std::size_t i = 0; i < variants.size(); ++i) {
        progress.check();
        VariantFigures figures;
        if (i == result.control) {
            figures.interval = control.interval();
        } else if (const auto [twin, fresh] =
                       firstWith.try_emplace({evidence[i].conversions, evidence[i].visitors}, i);
                   !fresh) {
            figures = result.variants[twin->second];
        } else {
            const RateDistribution rate(posteriors[i]);
            figures.interval = rate.interval();
            figures.probBeatsControl = chanceToBeat(posteriors[i], posteriors[result.control], options.goal);
            figures.lift = lift(rate, control);
            figures.pValue = equalRatesPValue(std::array{evidence[i], evidence[result.control]});
        }
        std::tie(figures.name, figures.counts, figures.evidence, figures.posterior, figures.probBest,
                 figures.expectedLoss) = std::tie(variants[i].name, counts[i], evidence[i], posteriors[i],
                                                  ranked.probBest[i], ranked.expectedLoss[i]);
        result.variants.push_back(std::move(figures));
    }
    return result;
}

} // namespace banditlab
