#include "core/analysis/adjustment.h"

#include <algorithm>
#include <set>

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include "core/numeric/chi_square.h"

namespace banditlab {
namespace {

constexpr double noisePValue = 0.05;

// One row for each variant, each with a segment of its own: a label, not a breakdown.
bool segmentsAreLabels(std::span<const Dataset::Cell> cells, std::size_t variants) {
    std::set<Dataset::Index> segments;
    return cells.size() <= variants && std::ranges::all_of(cells, [&](const Dataset::Cell& cell) {
               return segments.insert(cell.segment).second;
           });
}

Strata withLag(const Strata& strata, const std::optional<LateConversions>& late) {
    return late && late->lag > 0 ? strata.lagged(late->lag) : strata;
}

/// Quasi-likelihood: the variance grows by the dispersion, and Student's t allows for its being estimated.
std::optional<NoisyPeriods> findNoise(const Strata& strata, const std::optional<LateConversions>& late,
                                      Goal goal) {
    auto [statistic, freedom] = strata.misfitOfPeriods();
    if (late && late->lag > 0) --freedom;
    if (chiSquarePValue(statistic, freedom) >= noisePValue) return std::nullopt;

    const double dispersion = statistic / freedom;
    const double t = leadOf(strata.adjustedTotals(), goal) * std::sqrt((late ? late->weight : 1) / dispersion);
    // A Beta has lighter tails than t, so the two can agree at one point only: the leader's own chance, kept
    // within the range in which verdicts are decided and chances are printed.
    const boost::math::students_t student(freedom);
    const double chance = std::clamp(cdf(student, t), 0.95, 0.999);
    const double narrowing = quantile(boost::math::normal(), chance) / quantile(student, chance);
    return NoisyPeriods{dispersion, freedom, narrowing * narrowing / dispersion};
}

} // namespace

bool sharesMoveOverTime(std::span<const Dataset::Cell> cells, std::size_t variants) {
    return Strata(sumOverSegments(cells), variants).sharesMove();
}

std::vector<Totals> Adjustment::evidenceOf(std::span<const Dataset::Cell> cells, std::size_t variants) const {
    if (!isNeeded()) return sumByVariant(cells, variants);
    const double weight = (late ? late->weight : 1) * (noise ? noise->weight : 1);
    std::vector<Totals> evidence;
    for (const Totals& variant : withLag(Strata(cells, variants), late).adjustedTotals())
        evidence.push_back(variant.weighted(weight));
    return evidence;
}

Adjustment adjustmentFor(std::span<const Dataset::Cell> cells, std::size_t variants, const Metric& metric,
                         const AnalysisOptions& options, const Progress& progress) {
    if (variants < 2 || segmentsAreLabels(cells, variants)) return {};
    const Strata strata(cells, variants);
    Adjustment adjustment;
    if (sharesMoveOverTime(cells, variants)) adjustment.late = profileLag(strata, metric.goal, progress);
    adjustment.noise = findNoise(withLag(strata, adjustment.late), adjustment.late, metric.goal);
    if (!adjustment.late && !strata.sharesMove()) return adjustment;

    adjustment.confounding = strata.rateMoves() ? Confounding::RateAndShares : Confounding::Shares;
    if (adjustment.confounding == Confounding::RateAndShares || adjustment.noise ||
        (adjustment.late && adjustment.late->evident))
        return adjustment;
    // A drift or a lag too small to detect can still decide a pooled verdict, so a winner must hold up either
    // way.
    const auto pooledWinner = winnerOf(sumByVariant(cells, variants), metric, options);
    const bool holdsUp =
        !pooledWinner || winnerOf(adjustment.evidenceOf(cells, variants), metric, options) == pooledWinner;
    return holdsUp ? Adjustment() : adjustment;
}

} // namespace banditlab
