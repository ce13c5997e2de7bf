#include "core/report/analysis_charts.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/charted_variants.h"
#include "core/report/glossary.h"
#include "core/report/lift_chart.h"
#include "core/report/metric_terms.h"
#include "core/report/posterior_chart.h"
#include "core/view/value_text.h"

namespace banditlab {

const std::array<AnalysisChartInfo, 6> analysisCharts{{
    {{AnalysisChart::Posteriors, "posterior", glossary::posteriorChart}, false},
    {{AnalysisChart::Lift, "lift", glossary::liftChart}, false},
    {{AnalysisChart::ProbBest, "prob-best", glossary::probBestChart}, false},
    {{AnalysisChart::RateOverTime, "rate-over-time", glossary::rateOverTimeChart}, true},
    {{AnalysisChart::ShareOverTime, "share-over-time", glossary::shareOverTimeChart}, true},
    {{AnalysisChart::ProbBestOverTime, "prob-best-over-time", glossary::probBestOverTimeChart}, true},
}};

namespace {

using Style = Series::Style;
using Shown = std::vector<std::size_t>;

std::string othersName(const Analysis& analysis, const Shown& shown) {
    return counted(static_cast<double>(analysis.variants.size() - shown.size()), "other");
}

Chart drawLift(const Analysis& analysis, const Shown& shown) {
    std::vector<LiftRow> rows;
    for (const std::size_t i : shown)
        if (const auto& lift = analysis.variants[i].lift; lift && analysis.variants[i].amongJudged)
            rows.push_back({analysis.variants[i].name, i, *lift});
    return liftChart(analysis.variants[analysis.control].name, rows);
}

Chart drawProbBest(const Analysis& analysis, Shown shown) {
    Chart chart{.title = "Chance to be best", .x = {{0, 1}, Unit::Share}, .valueUnit = Unit::Chance};
    chart.marks = {{analysis.options.threshold, plain(100 * analysis.options.threshold) + "% wins"}};
    const auto add = [&chart](const std::string& name, std::optional<std::size_t> colour, double share) {
        chart.series.push_back(
            {name, colour, Style::Bar, {{share, -static_cast<double>(chart.series.size()), 0, share}}});
    };
    const bool hasOthers = shown.size() < analysis.variants.size();
    const std::string others = othersName(analysis, shown);
    std::erase_if(shown, [&](std::size_t i) { return !analysis.variants[i].amongJudged; });
    std::ranges::stable_sort(shown, std::greater{},
                             [&](std::size_t i) { return analysis.variants[i].judgedChance(); });
    double rest = 1;
    for (const std::size_t i : shown) {
        add(analysis.variants[i].name, i, analysis.variants[i].judgedChance());
        rest -= analysis.variants[i].judgedChance();
    }
    if (hasOthers && analysis.hasComparison()) add(others, std::nullopt, std::max(rest, 0.0));
    fitRows(chart, "Variant");
    return chart;
}

/// The measure gives a variant's figure at a moment, if it has one. Shares also get a series for all the
/// others.
template <class Measure>
Chart drawOverTime(const std::string& title, Unit unit, const Findings& findings, const Dataset& data,
                   const Shown& shown, Measure measure) {
    Chart chart{.title = title,
                .x = {.unit = Unit::Days},
                .y = {{0, 1}, unit == Unit::Chance ? Unit::Share : unit},
                .valueUnit = unit};
    Series others{othersName(findings.analysis, shown)};
    for (const std::size_t i : shown) chart.series.push_back({data.variants[i], i});
    for (const HistoryPoint& moment : findings.history) {
        const auto& [label, x] = data.periods[moment.period];
        chart.x.labels.push_back({x, label});
        std::optional<double> rest;
        for (std::size_t row = 0; row < shown.size(); ++row) {
            const std::optional<double> value = measure(moment, shown[row]);
            if (!value) continue;
            chart.series[row].points.push_back({x, *value, 0, *value});
            rest = std::max(0.0, rest.value_or(1) - *value);
        }
        if (rest) others.points.push_back({x, *rest, 0, *rest});
    }
    if (!chart.y.showsMetric() && shown.size() < data.variants.size()) chart.series.push_back(others);
    chart.x.range = chart.x.bounds = {chart.x.labels.front().value, chart.x.labels.back().value};
    return chart;
}

Chart drawObserved(const Findings& findings, const Dataset& data, const Shown& shown) {
    const MetricTerms terms = termsOf(data.metric);
    Chart chart = drawOverTime(fmt::format("Observed {} over time", terms.noun), terms.unit, findings, data,
                               shown, [&](const HistoryPoint& moment, std::size_t i) -> std::optional<double> {
                                   if (moment.totals[i].users <= 0) return std::nullopt;
                                   return observedMean(moment.totals[i], data.metric);
                               });
    Interval range = Interval::empty();
    for (const Series& series : chart.series)
        for (const Point& point : series.points) range.cover(point.y);
    if (range.width() > 0) chart.y = followingAxis(range, terms.unit, possibleValues(data.metric.kind));
    return chart;
}

Chart drawShares(const Findings& findings, const Dataset& data, const Shown& shown) {
    Chart chart = drawOverTime("Share of traffic over time", Unit::Share, findings, data, shown,
                               [](const HistoryPoint& moment, std::size_t i) {
                                   const double all = sumOf(moment.totals).users;
                                   return all > 0 ? std::optional(moment.totals[i].users / all) : std::nullopt;
                               });
    stack(chart.series);
    return chart;
}

Chart draw(AnalysisChart kind, const Findings& findings, const Dataset& data, const Shown& shown,
           std::optional<Interval> zoom) {
    const Analysis& analysis = findings.analysis;
    switch (kind) {
    case AnalysisChart::Lift:
        return drawLift(analysis, shown);
    case AnalysisChart::ProbBest:
        return drawProbBest(analysis, shown);
    case AnalysisChart::RateOverTime:
        return drawObserved(findings, data, shown);
    case AnalysisChart::ShareOverTime:
        return drawShares(findings, data, shown);
    case AnalysisChart::ProbBestOverTime: {
        Chart chart = drawOverTime(
            "Chance to be best over time", Unit::Chance, findings, data, shown,
            [&](const HistoryPoint& moment, std::size_t i) {
                return analysis.variants[i].amongJudged ? std::optional(moment.probBest[i]) : std::nullopt;
            });
        std::erase_if(chart.series, [](const Series& series) { return series.points.empty(); });
        chart.level = analysis.options.threshold;
        chart.caption = fmt::format("Dashed: the {}% that wins", plain(100 * analysis.options.threshold));
        return chart;
    }
    case AnalysisChart::Posteriors:
        break;
    }
    std::vector<PosteriorCurve> curves;
    for (const std::size_t i : shown)
        if (analysis.variants[i].amongJudged || !analysis.hasComparison())
            curves.push_back({analysis.variants[i].name, i, analysis.variants[i].posterior});
    return posteriorChart(analysis.metric, curves, {}, zoom);
}

} // namespace

Chart analysisChart(AnalysisChart kind, const Findings& findings, const Dataset& data,
                    std::optional<Interval> zoom) {
    const Shown shown = variantsThatMatter(findings.analysis, mostChartedVariants);
    Chart chart = draw(kind, findings, data, shown, zoom);
    chart.x.range = zoom.value_or(chart.x.range);
    for (Series& series : chart.series)
        if (series.colour) series.colour = colourOf(shown, *series.colour);
    if (shown.size() < data.variants.size()) addCaption(chart, subsetCaption(data.variants.size()));
    chart = analysisCharts[static_cast<std::size_t>(kind)].named(std::move(chart));
    chart.help = termsOf(data.metric).reworded(chart.help);
    return chart;
}

} // namespace banditlab
