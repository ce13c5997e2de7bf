#include "core/report/run_charts.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/posterior/distribution.h"
#include "core/report/charted_variants.h"
#include "core/report/descriptions.h"
#include "core/report/glossary.h"
#include "core/report/lift_chart.h"
#include "core/report/posterior_chart.h"
#include "core/report/run_plotter.h"
#include "core/report/traffic_share.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"

namespace banditlab {

const std::array<RunChartInfo, 9> runCharts{{
    {{RunChart::Cumulative, "cumulative", glossary::cumulativeChart}, "Share of all traffic"},
    {{RunChart::Rolling, "rolling", glossary::rollingChart}, "Share of recent traffic"},
    {{RunChart::Posteriors, "posterior", glossary::posteriorChart}, "What each rate could be"},
    {{RunChart::ProbBest, "prob-best", glossary::liveProbBestChart}, "Chance to be best"},
    {{RunChart::Regret, "regret", glossary::regretChart}, "Conversions given up"},
    {{RunChart::Estimate, "estimate", glossary::estimateChart}, "Estimated and true rates"},
    {{RunChart::Lift, "lift", glossary::liftChart}, "Lift against the first variant"},
    {{RunChart::SampleSize, "sample-size", glossary::sampleSizeChart}, "Effective sample size"},
    {{RunChart::Pending, "pending", glossary::pendingChart}, "Pending outcomes"},
}};

namespace {

using Plotters = std::vector<RunPlotter>; // the rival first, if any, so that it is drawn underneath
using Rest = RunPlotter::Rest;
using Measure = RunPlotter::Measure;
using Style = Series::Style;

const Axis shareAxis{{0, 1}, Unit::Share};

/// A measure that exists while the variant is live. The figure gets the sample and the variant's place in it.
template <class Figure>
Measure whileLive(Figure figure) {
    return [figure](const RunView&, const Sample& sample, VariantId variant) -> std::optional<double> {
        const VariantReading* reading = sample.reading.find(variant);
        if (reading == nullptr) return std::nullopt;
        return figure(sample, static_cast<std::size_t>(reading - sample.reading.variants.data()));
    };
}

void addLines(Chart& chart, const Plotters& plotters, const Measure& measure, Rest rest) {
    for (const RunPlotter& plotter : plotters)
        std::ranges::move(plotter.lines(measure, rest), std::back_inserter(chart.series));
}

void fitCounts(Chart& chart) {
    double top = 1;
    for (const Series& series : chart.series)
        for (const Point& point : series.points)
            if (point.x <= chart.x.range.high) top = std::max(top, point.y);
    chart.y = followingAxis({0, top}, Unit::Count, {0, HUGE_VAL});
}

void drawCumulative(Chart& chart, const Plotters& plotters, const OtherRuns* others) {
    chart.title = "Share of all traffic so far";
    chart.y = shareAxis;
    // One band is plenty: they are wide, and would bury each other.
    const RunView& main = plotters.back().view();
    const VariantId busiest = std::ranges::max(main.readings, {}, &VariantReading::visitors).id;
    if (others != nullptr && busiest < others->shares.size()) {
        chart.series.push_back(plotters.back().band(others->shares[busiest], busiest));
        chart.caption = fmt::format("Band: {} in 9 of 10 other runs", mention(main.nameOf(busiest)));
    }
    addLines(
        chart, plotters,
        [](const RunView& view, const Sample& sample, VariantId variant) -> std::optional<double> {
            if (sample.users() == 0 || sample.users() < view.members[variant].joins) return std::nullopt;
            return readingAt(view, sample, variant).visitors() / static_cast<double>(sample.users());
        },
        Rest::Drawn);
    // Many variants have small shares, which would lie flat along the bottom.
    constexpr std::size_t mostOnFullScale = 6;
    const double settled = std::lerp(chart.x.range.low, chart.x.range.high, 0.1); // early shares swing wildly
    double top = 0;
    for (const Series& series : chart.series)
        for (const Point& point : series.points)
            if (point.x > settled) top = std::max(top, point.y);
    if (plotters.back().shown().size() > mostOnFullScale && top > 0)
        chart.y = followingAxis({0, top}, Unit::Share, {0, 1});
}

void drawRolling(Chart& chart, const Plotters& plotters, UserCount wanted) {
    const UserCount window = measurableWindow(plotters.back().view(), wanted);
    chart.title = "Share of the last " + counted(static_cast<double>(window), "user");
    chart.y = shareAxis;
    addLines(
        chart, plotters,
        [window](const RunView& view, const Sample& sample, VariantId variant) -> std::optional<double> {
            if (sample.users() == 0) return std::nullopt;
            return recentShare(view, sample.users(), measurableWindow(view, window), variant);
        },
        Rest::Drawn);
    if (plotters.size() > 1) return; // two stacks cannot be laid over each other
    stack(chart.series);
    // A removed variant's label goes once its traffic has left the window.
    for (std::size_t i = 0; const VariantId variant : plotters.back().shown()) {
        Series& series = chart.series[i++];
        if (plotters.back().view().now.reading.find(variant) == nullptr && !series.points.empty())
            series.labelled = series.points.back().value > 0;
    }
}

void drawProbBest(Chart& chart, const Plotters& plotters) {
    const RunView& view = plotters.back().view();
    const StopRule& rule = view.experiment.stop;
    chart.level =
        rule.thresholds.contains(StopCondition::ProbBest) ? rule.thresholds.at(StopCondition::ProbBest) : 0.95;
    chart.title = fmt::format("Chance to be best, and the {}% line", plain(100 * *chart.level, 8));
    chart.y = shareAxis;
    addLines(chart, plotters,
             whileLive([](const Sample& sample, std::size_t i) { return sample.standings.probBest[i]; }),
             Rest::Drawn);
}

void drawRegret(Chart& chart, const Plotters& plotters, const ChartOptions& options) {
    chart.title = "Conversions given up";
    if (options.hideTrueRates) {
        chart.notice = "Hidden with the true rates";
        chart.y.unit = Unit::None;
        return;
    }
    if (options.others != nullptr) {
        chart.series.push_back(plotters.back().band(options.others->regret, std::nullopt));
        chart.caption = "Band: 9 of 10 other runs";
    }
    // A rival that is an even split is its own yardstick.
    if (const Sample& rival = plotters.front().view().now;
        plotters.size() == 1 || std::abs(rival.regret - rival.evenSplitRegret) > 1e-6 * rival.regret) {
        chart.series.push_back(plotters.back().total("Even split", &Sample::evenSplitRegret));
        chart.series.back().style = Style::Dotted;
    }
    for (const RunPlotter& plotter : plotters) {
        chart.series.push_back(plotter.total("", &Sample::regret));
        chart.series.back().name = &plotter == &plotters.back() ? "This run" : options.rivalName;
    }
    fitCounts(chart);
}

// Early intervals span nearly everything, so the scale is set by the later part of the range.
void fitRates(Chart& chart) {
    Interval range{1, 0};
    for (const Series& series : chart.series) {
        if (series.points.empty()) continue;
        const double end = std::min(series.points.back().x, chart.x.range.high);
        const double from = series.style == Style::Dotted
                                ? 0
                                : std::lerp(std::max(series.points.front().x, chart.x.range.low), end, 0.2);
        for (const Point& point : series.points)
            if (point.x >= from && point.x <= end)
                range = {std::min(range.low, series.style == Style::Band ? point.base : point.y),
                         std::max(range.high, point.y)};
    }
    chart.y = followingAxis(range.width() > 0 ? range : Interval{0, 1}, Unit::Rate, {0, 1});
}

void drawEstimate(Chart& chart, const Plotters& plotters, bool hideTrueRates, IntervalCache& intervals) {
    chart.title = hideTrueRates ? "Estimated rate" : "Estimated rate, and true rate (dotted)";
    const RunPlotter& main = plotters.back();
    const auto edge = [&](double Interval::* end) {
        return whileLive([&intervals, end](const Sample& sample, std::size_t i) {
            return intervals(sample.reading.variants[i].posterior).*end;
        });
    };
    for (const VariantId variant : main.shown()) {
        Series band{"", variant, Style::Band, main.line(variant, edge(&Interval::high)).points, false};
        const Series low = main.line(variant, edge(&Interval::low));
        for (std::size_t i = 0; i < band.points.size(); ++i) band.points[i].base = low.points[i].y;
        chart.series.push_back(std::move(band));
        if (hideTrueRates) continue;
        const Series truth = main.line(
            variant, whileLive([](const Sample& sample, std::size_t i) { return sample.trueRates[i]; }));
        chart.series.push_back({truth.name + " (true)", variant, Style::Dotted, truth.points, false});
    }
    addLines(chart, plotters, whileLive([](const Sample& sample, std::size_t i) {
                 return sample.reading.variants[i].posterior.mean();
             }),
             Rest::LeftOut);
    fitRates(chart);
}

void drawSampleSize(Chart& chart, const Plotters& plotters) {
    chart.title = "Effective sample size";
    addLines(chart, plotters, whileLive([](const Sample& sample, std::size_t i) {
                 return sample.reading.variants[i].remembered.visitors;
             }),
             Rest::LeftOut);
    fitCounts(chart);
}

void drawPending(Chart& chart, const Plotters& plotters) {
    chart.title = "Outcomes not yet known";
    addLines(chart, plotters, whileLive([](const Sample& sample, std::size_t i) {
                 return static_cast<double>(sample.reading.variants[i].pending);
             }),
             Rest::LeftOut);
    for (const RunPlotter& plotter : plotters) {
        const RunView& view = plotter.view();
        const auto stuck = [&view](const Sample& sample) {
            UserCount total = 0;
            for (VariantId id = 0; id < view.members.size(); ++id) total += readingAt(view, sample, id).stuck;
            return static_cast<double>(total);
        };
        if (stuck(view.now) > 0) chart.series.push_back(plotter.total("Stuck", stuck));
    }
    fitCounts(chart);
    const auto flat = [](const Series& series) {
        return std::ranges::all_of(series.points, [](const Point& point) { return point.y == 0; });
    };
    if (!std::ranges::all_of(chart.series, flat)) return;
    chart.series.clear();
    chart.notice = "None so far. Delays are set under Feedback.";
}

Chart drawPosterior(const Plotters& plotters, const ChartOptions& options) {
    std::vector<PosteriorCurve> curves;
    std::vector<Chart::Pin> pins;
    for (const RunPlotter& plotter : plotters) {
        const bool main = &plotter == &plotters.back();
        const Sample& now = plotter.view().now;
        for (const VariantId variant : plotter.shown()) {
            const VariantReading* reading = now.reading.find(variant);
            if (reading == nullptr) continue;
            curves.push_back({plotter.nameOf(plotter.view().nameOf(variant)), plotter.colourOf(variant),
                              reading->posterior, main ? Style::Curve : Style::Dashed});
            if (main && !options.hideTrueRates)
                pins.push_back({now.trueRates[reading - now.reading.variants.data()], variant});
        }
    }
    return posteriorChart(Metric(), curves, pins, options.rateZoom);
}

Chart drawLift(const RunPlotter& plotter) {
    const RunView& view = plotter.view();
    const VariantReading& control = view.now.reading.variants.front();
    std::vector<LiftRow> rows;
    for (const VariantId variant : plotter.shown())
        if (const VariantReading* live = view.now.reading.find(variant);
            live != nullptr && live != &control && view.now.users() > 0)
            rows.push_back({view.nameOf(variant), variant,
                            lift(Distribution(live->posterior), Distribution(control.posterior))});
    Chart chart = liftChart(view.nameOf(control.id), rows);
    if (rows.empty()) {
        chart.notice = "Nothing to compare yet";
        chart.x.unit = Unit::None;
    }
    return chart;
}

Chart draw(RunChart kind, const RunView& view, const RunView* rival, const ChartOptions& options,
           IntervalCache& intervals) {
    const std::size_t mostPoints =
        kind == RunChart::Estimate ? 160 : 400; // each of its points needs an interval
    Plotters plotters;
    if (rival) plotters.emplace_back(*rival, options, &view, mostPoints);
    Chart chart = plotters.emplace_back(view, options, nullptr, mostPoints).frame();
    switch (kind) {
    case RunChart::Posteriors:
        return drawPosterior(plotters, options);
    case RunChart::Lift:
        return drawLift(plotters.back());
    case RunChart::Cumulative:
        drawCumulative(chart, plotters, options.hideTrueRates ? nullptr : options.others);
        break;
    case RunChart::Rolling:
        drawRolling(chart, plotters, options.rollingWindow);
        break;
    case RunChart::ProbBest:
        drawProbBest(chart, plotters);
        break;
    case RunChart::Regret:
        drawRegret(chart, plotters, options);
        break;
    case RunChart::Estimate:
        drawEstimate(chart, plotters, options.hideTrueRates, intervals);
        break;
    case RunChart::SampleSize:
        drawSampleSize(chart, plotters);
        break;
    case RunChart::Pending:
        drawPending(chart, plotters);
        break;
    }
    chart.valueUnit =
        kind == RunChart::ProbBest && view.now.reading.variants.size() > 1 ? Unit::Chance : chart.y.unit;
    if (view.now.users() == 0) {
        chart.series.clear();
        chart.caption.clear();
        chart.notice = "No users yet";
    }
    return chart;
}

} // namespace

Interval IntervalCache::operator()(Beta posterior) {
    constexpr std::size_t mostKept = 50'000;
    if (known_.size() > mostKept) known_.clear();
    const auto [entry, fresh] = known_.try_emplace({posterior.alpha, posterior.beta});
    if (fresh) entry->second = Distribution(posterior).interval();
    return entry->second;
}

Chart runChart(RunChart kind, const RunView& view, const RunView* rival, ChartOptions options,
               IntervalCache& intervals) {
    options.hideTrueRates = options.hideTrueRates || !view.scenario; // a real test has none
    Chart chart = draw(kind, view, rival, options, intervals);
    if (std::ranges::count(chart.series, Style::Dashed, &Series::style) > 0)
        addCaption(chart, "Dashed: " + mention(options.rivalName));
    if (view.members.size() > mostChartedVariants && kind != RunChart::Regret)
        addCaption(chart, subsetCaption(view.members.size()));
    return runCharts[static_cast<std::size_t>(kind)].named(std::move(chart));
}

} // namespace banditlab
