#include "core/analysis/findings.h"

#include <algorithm>
#include <map>
#include <utility>

#include "core/base/limits.h"

namespace banditlab {
namespace {

using Cells = std::vector<Dataset::Cell>;

// Shared among all the segments and rivals (Bonferroni), since among many some will differ by luck.
constexpr double falseReversals = 0.05;

/// A fault in logging may start on any day, so shares that move still count if they never leave even far
/// behind.
bool splitCouldBeEven(const Cells& cells, std::size_t variants) {
    if (!sharesMoveOverTime(cells, variants)) return true;
    std::map<Dataset::Index, Cells> periods;
    for (const Dataset::Cell& cell : cells) periods[cell.period].push_back(cell);
    const auto isCloseToEven = [variants](const auto& period) {
        const std::vector<Totals> totals = sumByVariant(period.second, variants);
        return isNearlyEven(totals) || !checkSplit(totals, {}).uneven;
    };
    return std::ranges::all_of(periods, isCloseToEven);
}

PriorCheck checkPriors(const std::vector<Totals>& totals, const JudgedVariants& judged, const Metric& metric,
                       AnalysisOptions options) {
    if (judged.size() < 2 || metric.kind != MetricKind::Rate) return {};
    const auto winnerWith = [&](Beta prior) {
        options.prior = prior;
        const auto place = winnerOf(totals, metric, options);
        return place ? std::optional(judged[*place]) : std::nullopt;
    };
    const Counts all = Counts::of(sumOf(totals));
    const double edge = limits::smallestPrior / defaultPriorStrength;
    const Beta weak = weakPrior(std::clamp(uniformPrior.after(all).mean(), edge, 1 - edge));
    return {winnerWith(uniformPrior), winnerWith(jeffreysPrior), winnerWith(weak)};
}

/// Judges the segment as an experiment of its own, among the variants that the whole one judges.
SegmentResult examineSegment(const Cells& cells, const Analysis& whole, double reversalChance,
                             const Progress& progress) {
    const Metric& metric = whole.metric;
    SegmentResult result{.totals = sumByVariant(cells, whole.variants.size())};
    std::vector<Eligibility> eligibility = judgeVariants(cells, whole.variants.size());
    for (std::size_t i = 0; i < eligibility.size(); ++i)
        if (!whole.variants[i].amongJudged) eligibility[i] = whole.variants[i].eligibility;
    const JudgedVariants judged(eligibility);
    if (judged.size() < 2) return result;

    const Cells own = judged.cellsOf(cells);
    const std::vector<Totals> evidence =
        adjustmentFor(own, judged.size(), metric, whole.options, progress).evidenceOf(own, judged.size());
    const std::vector<Posterior> posteriors = posteriorsOf(evidence, metric.kind, whole.options.prior);
    const Standings ranked = standings(posteriors, metric.goal);
    if (ranked.tied || !hasEnoughData(evidence[ranked.leader], metric)) return result;
    result.leader = judged[ranked.leader];
    result.probBest = ranked.probBest[ranked.leader];
    if (const auto overall = judged.placeOf(whole.leader); overall && overall != ranked.leader)
        result.reversesLeader =
            chanceToBeat(posteriors[ranked.leader], posteriors[*overall], metric.goal) >= reversalChance;
    return result;
}

std::vector<SegmentResult> examineSegments(const Dataset& data, const Analysis& whole, std::size_t judged,
                                           const Progress& progress) {
    std::vector<Cells> cells(data.segments.size());
    for (const Dataset::Cell& cell : data.cells)
        if (cell.segment != Dataset::none) cells[cell.segment].push_back(cell);
    const std::size_t comparisons = cells.size() * (std::max<std::size_t>(judged, 2) - 1);

    std::vector<SegmentResult> results;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        progress.check();
        const double reversalChance = 1 - falseReversals / static_cast<double>(comparisons);
        results.push_back(examineSegment(cells[i], whole, reversalChance, progress));
        results.back().name = data.segments[i];
    }
    return results;
}

/// By variant: the chance to be best among those judged that have started.
std::vector<double> chancesSoFar(std::span<const Dataset::Cell> cells, const JudgedVariants& judged,
                                 const Findings& findings) {
    const Metric& metric = findings.analysis.metric;
    const Cells own = judged.cellsOf(cells);
    const std::vector<Totals> seen = sumByVariant(own, judged.size());
    const std::vector<Totals> evidence = findings.adjustment.evidenceOf(own, judged.size());
    std::vector<std::size_t> started;
    std::vector<Totals> theirs;
    for (std::size_t place = 0; place < judged.size(); ++place) {
        if (seen[place].users == 0) continue;
        started.push_back(judged[place]);
        theirs.push_back(evidence[place]);
    }
    std::vector<double> chances(findings.analysis.variants.size());
    if (judged.size() < 2 || started.empty()) return chances;
    const Standings ranked =
        standings(posteriorsOf(theirs, metric.kind, findings.analysis.options.prior), metric.goal);
    for (std::size_t i = 0; i < started.size(); ++i) chances[started[i]] = ranked.probBest[i];
    return chances;
}

std::vector<HistoryPoint> traceHistory(const Dataset& data, const JudgedVariants& judged,
                                       const Findings& findings, const Progress& progress) {
    if (data.periods.size() < 2) return {};
    Cells cells = data.cells;
    std::erase_if(cells, [](const Dataset::Cell& cell) { return cell.period == Dataset::none; });
    std::ranges::stable_sort(cells, {}, &Dataset::Cell::period);
    // Each point is an analysis of its own, so large data gets fewer.
    const std::size_t variants = data.variants.size();
    constexpr std::size_t variantsToRank = 12'000; // over all the points
    constexpr std::size_t cellsToFit = 1'000'000;
    constexpr std::size_t fewestPoints = 6;
    constexpr std::size_t mostPoints = 120;
    const std::size_t most = std::clamp(std::min(variantsToRank / variants, cellsToFit / (cells.size() + 1)),
                                        fewestPoints, mostPoints);
    const std::size_t stride = (data.periods.size() + most - 1) / most;

    std::vector<HistoryPoint> history;
    auto from = cells.begin();
    for (std::size_t last = (data.periods.size() - 1) % stride; last < data.periods.size(); last += stride) {
        progress.check();
        const auto to = std::ranges::upper_bound(cells, last, {}, &Dataset::Cell::period);
        history.push_back(
            {last, sumByVariant({from, to}, variants), chancesSoFar({cells.begin(), to}, judged, findings)});
        from = to;
    }
    return history;
}

} // namespace

Findings examine(const Dataset& data, const AnalysisOptions& options, const Progress& progress,
                 std::span<const std::size_t> retired) {
    if (data.hasBreakdown()) requireRate(data.metric, "compared within periods or segments");
    const std::size_t variants = data.variants.size();
    AnalysisBasis basis{judgeVariants(data.cells, variants, retired)};
    const JudgedVariants judged(basis.eligibility);
    const Cells cells = judged.cellsOf(data.cells);
    basis.couldBeEvenSplit = data.provenance.visitorsAreUsers && splitCouldBeEven(cells, judged.size());

    Findings findings{analyse(data, options, basis, progress)};
    findings.adjustment = adjustmentFor(cells, judged.size(), data.metric, options, progress);
    const std::vector<Totals> evidence = findings.adjustment.evidenceOf(cells, judged.size());
    if (findings.adjustment.isNeeded()) {
        basis.adjusted = sumByVariant(data.cells, variants);
        for (std::size_t place = 0; place < judged.size(); ++place)
            basis.adjusted[judged[place]] = evidence[place];
        findings.pooled = std::exchange(findings.analysis, analyse(data, options, basis, progress));
    }
    findings.priors = checkPriors(evidence, judged, data.metric, options);
    findings.segments = examineSegments(data, findings.analysis, judged.size(), progress);
    findings.history = traceHistory(data, judged, findings, progress);
    return findings;
}

} // namespace banditlab
