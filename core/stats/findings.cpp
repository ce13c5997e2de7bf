#include "core/stats/findings.h"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "core/base/limits.h"
#include "core/stats/strata.h"

namespace banditlab {
namespace {

using Cells = std::vector<Dataset::Cell>;

// One row for each variant, each with a date or segment of its own: a label, not a breakdown.
bool neverTogether(std::span<const Dataset::Cell> cells, std::size_t variants) {
    std::set<std::pair<Dataset::Index, Dataset::Index>> strata;
    return cells.size() <= variants && std::ranges::all_of(cells, [&](const Dataset::Cell& cell) {
               return strata.emplace(cell.period, cell.segment).second;
           });
}

std::optional<std::size_t> winnerWith(Beta prior, std::span<const Counts> counts,
                                      const AnalysisOptions& options) {
    return winnerOf(standings(posteriorsOf(counts, prior), options.goal), counts, options);
}

PriorCheck checkPriors(std::span<const Counts> counts, const AnalysisOptions& options) {
    const Counts all = std::accumulate(counts.begin(), counts.end(), Counts{});
    const double edge = limits::smallestPrior / defaultPriorStrength;
    const Beta weak = weakPrior(std::clamp(uniformPrior.after(all).mean(), edge, 1 - edge));
    return {winnerWith(uniformPrior, counts, options), winnerWith(jeffreysPrior, counts, options),
            winnerWith(weak, counts, options)};
}

std::vector<SegmentResult> examineSegments(const Dataset& data, const AnalysisOptions& options,
                                           const Progress& progress) {
    std::vector<Cells> cells(data.segments.size());
    for (const Dataset::Cell& cell : data.cells)
        if (cell.segment != Dataset::none) cells[cell.segment].push_back(cell);

    std::vector<SegmentResult> results;
    for (const Cells& own : cells) {
        progress.check();
        SegmentResult& result = results.emplace_back(
            SegmentResult{data.segments[results.size()], sumByVariant(own, data.variants.size())});
        const Adjustment adjustment = adjustmentFor(own, data.variants.size(), options);
        const std::vector<Counts>& evidence = adjustment.counts.empty() ? result.counts : adjustment.counts;
        std::vector<std::size_t> shown;
        std::vector<Beta> posteriors;
        for (std::size_t i = 0; i < evidence.size(); ++i) {
            if (evidence[i].visitors == 0) continue;
            shown.push_back(i);
            posteriors.push_back(options.prior.after(evidence[i]));
        }
        if (shown.size() < 2) continue;
        const Standings ranked = standings(posteriors, options.goal);
        if (ranked.tied || !hasEnoughData(evidence[shown[ranked.leader]], options.goal)) continue;
        result.leader = shown[ranked.leader];
        result.probBest = ranked.probBest[ranked.leader];
    }
    return results;
}

std::vector<Moment> traceHistory(const Dataset& data, const AnalysisOptions& options, bool adjusted,
                                 const Progress& progress) {
    if (data.periods.size() < 2) return {};
    Cells cells = data.cells;
    std::erase_if(cells, [](const Dataset::Cell& cell) { return cell.period == Dataset::none; });
    std::ranges::stable_sort(cells, {}, &Dataset::Cell::period);
    // Each point is an analysis of its own, so large data gets fewer.
    const std::size_t variants = data.variants.size();
    const std::size_t most =
        std::clamp<std::size_t>(std::min(12'000 / variants, 1'000'000 / (cells.size() + 1)), 6, 120);
    const std::size_t stride = (data.periods.size() + most - 1) / most;

    std::vector<Moment> history;
    auto from = cells.begin();
    for (std::size_t last = (data.periods.size() - 1) % stride; last < data.periods.size(); last += stride) {
        progress.check();
        const auto to = std::ranges::upper_bound(cells, last, {}, &Dataset::Cell::period);
        const std::span<const Dataset::Cell> soFar(cells.begin(), to);
        const std::vector<Counts> evidence =
            adjusted ? Strata(soFar, variants).adjustedCounts() : sumByVariant(soFar, variants);
        // A variant that has not started yet is not in the race.
        const std::vector<Counts> seen = sumByVariant(soFar, variants);
        std::vector<Beta> posteriors;
        for (std::size_t i = 0; i < variants; ++i)
            if (seen[i].visitors > 0) posteriors.push_back(options.prior.after(evidence[i]));
        Moment& moment = history.emplace_back(
            Moment{last, sumByVariant({from, to}, variants), std::vector<double>(variants)});
        const Standings ranked = posteriors.empty() ? Standings() : standings(posteriors, options.goal);
        for (std::size_t i = 0, next = 0; i < variants; ++i)
            if (seen[i].visitors > 0) moment.probBest[i] = ranked.probBest[next++];
        from = to;
    }
    return history;
}

} // namespace

Adjustment adjustmentFor(std::span<const Dataset::Cell> cells, std::size_t variants,
                         const AnalysisOptions& options) {
    const Strata strata(cells, variants);
    if (neverTogether(cells, variants) || !strata.sharesMove()) return {};
    if (strata.rateMoves()) return {Confounding::RateAndShares, strata.adjustedCounts()};

    // A drift too small to detect can still decide a pooled verdict, so a winner must hold up either way.
    const auto pooledWinner = winnerWith(options.prior, sumByVariant(cells, variants), options);
    if (!pooledWinner) return {};
    std::vector<Counts> adjusted = strata.adjustedCounts();
    if (winnerWith(options.prior, adjusted, options) == pooledWinner) return {};
    return {Confounding::Shares, std::move(adjusted)};
}

Findings examine(const Dataset& data, const AnalysisOptions& options, const Progress& progress) {
    const std::vector<NamedCounts> totals = data.totals();
    Findings findings{analyse(totals, options, {}, progress)};
    Adjustment adjustment = adjustmentFor(data.cells, totals.size(), options);
    findings.confounding = adjustment.confounding;
    findings.neverTogether = data.periods.size() > 1 && neverTogether(data.cells, totals.size());
    if (findings.confounding == Confounding::None)
        adjustment.counts = sumByVariant(data.cells, totals.size());
    else
        findings.pooled =
            std::exchange(findings.analysis, analyse(totals, options, adjustment.counts, progress));
    findings.priors = checkPriors(adjustment.counts, options);
    findings.segments = examineSegments(data, options, progress);
    findings.history = traceHistory(data, options, findings.pooled.has_value(), progress);
    return findings;
}

} // namespace banditlab
