#include "core/report/analysis_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/analysis_charts.h"
#include "core/report/analysis_notes.h"
#include "core/report/analysis_tables.h"
#include "core/report/descriptions.h"
#include "core/report/metric_terms.h"
#include "core/report/verdict.h"
#include "core/view/sentences.h"

namespace banditlab {
namespace {

std::string adviceOn(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const std::string leader = fmt::format("“{:.300}”", analysis.variants[analysis.leader].name);
    if (analysis.split.mismatch) return "Do not act on these figures until the uneven split is explained.";
    if (analysis.winner)
        return fmt::format(
            "The evidence supports choosing {}{}. That holds for one look at a finished experiment: one that "
            "was "
            "stopped because it looked good is less sure than it seems.",
            leader, segmentReversal(findings) ? " overall, but not for everyone" : "");
    if (heldUpWinner(analysis))
        return "Give more traffic to what has had little, or take it out and analyse the rest.";
    if (!analysis.leaderHasData() || analysis.tied) return "Collect more data before choosing.";
    return fmt::format(
        "The gap may be luck, so more data would help. If a choice must be made now, {} is the best bet.",
        leader);
}

std::string splitCheck(const Analysis& analysis) {
    if (analysis.options.anySplit) return "The check of the traffic's split was turned off.";
    if (analysis.options.split.empty())
        return analysis.split.mismatch
                   ? "The traffic does not fit an even split, though it is close to one."
                   : "No planned split was given, so the traffic was not checked against one.";
    return analysis.split.mismatch ? "The traffic does not fit the planned split."
                                   : "The traffic fits the planned split.";
}

std::string basisOf(const Analysis& analysis, const Dataset& data) {
    std::vector<std::string> sentences = provenanceNotes(data.provenance);
    if (data.periods.size() > 1)
        sentences.insert(sentences.begin(), fmt::format("The data runs from {} to {}.",
                                                        data.periods.front().label, data.periods.back().label));
    std::ranges::copy(unjudgedNotes(analysis), std::back_inserter(sentences));
    if (analysis.options.anySplit) sentences.push_back(splitCheck(analysis));
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::vector<Report::Fact> methodOf(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const MetricTerms terms = termsOf(analysis.metric);
    std::vector<Report::Fact> method{
        {"Model",
         fmt::format("A {} posterior for each {}{}.", familyOf(analysis.variants.front().posterior),
                     terms.quantity, findings.pooled ? ", compared within periods and segments" : "")}};
    if (analysis.metric.kind == MetricKind::Rate)
        method.push_back({"Prior", priorText(analysis.options.prior)});
    method.push_back({"Control", analysis.variants[analysis.control].name});
    method.push_back({"A winner needs",
                      fmt::format("A {}% chance to have the {} {}", plain(100 * analysis.options.threshold),
                                  analysis.metric.goal == Goal::Highest ? "highest" : "lowest", terms.noun)});
    method.push_back({"Random seed", "None: every figure is computed, and not sampled."});
    if (!analysis.options.split.empty()) {
        const std::string weights = fmt::format("{}", fmt::join(analysis.options.split, " : "));
        method.push_back({"Planned split", fmt::format("{:.200}", weights)});
    }
    return method;
}

} // namespace

Report analysisReport(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    const MetricTerms terms = termsOf(analysis.metric);
    Report report{"Experiment analysis", verdict(findings), adviceOn(findings)};
    report.advice += fmt::format(" Here a {} {} is better, and lifts are against {}.",
                                 analysis.metric.goal == Goal::Highest ? "higher" : "lower", terms.noun,
                                 mention(analysis.variants[analysis.control].name));
    report.checks = notes(findings, data);
    // A verdict that differs from the plain totals must say so where it is read.
    if (findings.pooled) report.advice += ' ' + whyAdjusted(findings, data);
    report.basis = basisOf(analysis, data);
    if (!analysis.split.uneven || analysis.options.anySplit) report.checks.push_back(splitCheck(analysis));
    if (analysis.metric.kind == MetricKind::Rate && findings.priors.agrees())
        report.checks.emplace_back("The three usual priors give the same verdict.");
    if (data.hasBreakdown() && !findings.pooled && analysis.hasComparison())
        report.checks.emplace_back("Changes between dates or segments do not distort the totals.");
    report.checks.insert(report.checks.end(), data.notes.begin(), data.notes.end());

    report.addTable(analysisTable(findings));
    if (!findings.segments.empty()) report.addTable(segmentTable(findings, data));
    for (const AnalysisChartInfo& info : analysisCharts)
        if (!info.needsDates || !findings.history.empty())
            report.charts.push_back(analysisChart(info.kind, findings, data));
    std::ranges::stable_partition(report.charts, [](const Chart& chart) { return chart.name == "prob-best"; });

    report.method = methodOf(findings);
    return report;
}

} // namespace banditlab
