#include "core/report/study_charts.h"

#include <algorithm>
#include <cmath>

#include "core/report/glossary.h"
#include "core/view/value_text.h"

namespace banditlab {

const std::array<StudyChartInfo, 4> studyCharts{{
    {StudyChart::Regret, "regret", glossary::meanRegretChart},
    {StudyChart::FinalRegret, "final-regret", glossary::finalRegretChart},
    {StudyChart::BestShare, "best-share", glossary::bestShareChart},
    {StudyChart::Decisions, "decisions", glossary::decisionsChart},
}};

namespace {

using Style = Series::Style;

Chart overUsers(const std::string& title, const Study& study) {
    const Interval whole{0, static_cast<double>(study.curves.front().milestones().back())};
    return {.title = title,
            .x = {whole, Unit::Count, "Users", whole},
            .y = {{0, 1}, Unit::Share},
            .valueUnit = Unit::Share,
            .readout = "After {} users"};
}

template <class Figure>
std::vector<Point> overMilestones(const RunCurves& curves, Figure figure) {
    std::vector<Point> points;
    for (std::size_t i = 0; i < curves.milestones().size(); ++i) {
        const auto [low, high] = figure(i);
        points.push_back({static_cast<double>(curves.milestones()[i]), high, low, high});
    }
    return points;
}

Chart drawMeanRegret(const Study& study, const std::vector<std::string>& names) {
    Chart chart = overUsers("Given up: the mean, and 9 in 10 runs", study);
    double top = 1;
    for (std::size_t i = 0; const RunCurves& curves : study.curves) {
        chart.series.push_back({"", i, Style::Band,
                                overMilestones(curves, [&](std::size_t at) { return curves.regretBand(at); }),
                                false});
        chart.series.push_back({names[i], i, Style::Line, overMilestones(curves, [&](std::size_t at) {
                                    return RunCurves::Band{0, curves.regret(at).mean()};
                                })});
        top = std::max(
            {top, chart.series.back().points.back().y, std::prev(chart.series.end(), 2)->points.back().y});
        ++i;
    }
    chart.y = followingAxis({0, top}, Unit::Count, {0, HUGE_VAL});
    chart.valueUnit = Unit::Count;
    return chart;
}

double shareAbove(const std::vector<double>& sorted, double x) {
    return static_cast<double>(sorted.end() - std::ranges::upper_bound(sorted, x)) /
           static_cast<double>(sorted.size());
}

/// Through the middles of its bins.
std::vector<Point> histogramOf(const std::vector<double>& sorted, double end) {
    constexpr std::size_t bins = 40;
    const double halfBin = end / bins / 2;
    std::vector<Point> points{{.value = 1}};
    for (std::size_t bin = 0; bin < bins; ++bin) {
        const double middle = (static_cast<double>(bin) + 0.5) * end / bins;
        const double fromHereOn = bin == 0 ? 1 : shareAbove(sorted, middle - halfBin);
        points.push_back({.x = middle,
                          .y = fromHereOn - shareAbove(sorted, middle + halfBin),
                          .value = shareAbove(sorted, middle)});
    }
    return points;
}

/// For runs that all end the same.
std::vector<Point> strokeAt(double x, double height, double end) {
    return {{.value = 1}, {.x = x, .value = 1}, {.x = x, .y = height}, {.x = x}, {.x = end}};
}

Chart drawFinalRegret(const Study& study, const std::vector<std::string>& names) {
    std::vector<std::vector<double>> sorted;
    double end = 1;
    for (const RunCurves& curves : study.curves) {
        std::vector<double>& regrets = sorted.emplace_back();
        for (const RunCurves::End& run : curves.ends()) regrets.push_back(run.regret);
        std::ranges::sort(regrets);
        // The axis ends a little beyond all but one run in 200.
        end = std::max(end, 1.08 * regrets[regrets.size() * 199 / 200]);
    }
    Chart chart{.title = "Where single runs ended",
                .x = {{0, end}, Unit::Count, "Conversions given up", {0, end}},
                .valueUnit = Unit::Share,
                .readout = "Runs that gave up more than {}",
                .overTime = false};
    double top = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
        Series& series = chart.series.emplace_back(Series{names[i], i, Style::Curve});
        const bool allTheSame = sorted[i].back() - sorted[i].front() < end / 1'000;
        if (allTheSame) continue;
        series.points = histogramOf(sorted[i], end);
        top = std::max(top, std::ranges::max(series.points, {}, &Point::y).y);
    }
    if (top == 0) top = 1;
    for (std::size_t i = 0; i < sorted.size(); ++i)
        if (chart.series[i].points.empty()) chart.series[i].points = strokeAt(sorted[i].front(), top, end);
    constexpr double roomAbovePeaks = 1.06;
    chart.y = followingAxis({0, roomAbovePeaks * top}, Unit::None, {0, HUGE_VAL}, "Share of runs");
    return chart;
}

Chart drawBestShare(const Study& study, const std::vector<std::string>& names) {
    Chart chart = overUsers("Share of recent traffic on the best variant", study);
    for (std::size_t i = 0; const RunCurves& curves : study.curves) {
        // Early stretches are a few users long, and a variant's turn would make them jump.
        std::vector<Point> points = overMilestones(
            curves, [&](std::size_t at) { return RunCurves::Band{0, curves.bestShare(at).mean()}; });
        points.erase(points.begin(), points.begin() + std::ssize(points) / 10);
        chart.series.push_back({names[i], i, Style::Line, points});
        ++i;
    }
    return chart;
}

Chart drawDecisions(const Study& study, const std::vector<std::string>& names) {
    Chart chart = overUsers("Runs that have named a winner", study);
    for (std::size_t i = 0; const RunCurves& curves : study.curves) {
        std::vector<double> users;
        for (const RunCurves::End& run : curves.ends())
            if (run.usersToDecide > 0) users.push_back(run.usersToDecide);
        std::ranges::sort(users);
        if (!users.empty())
            chart.series.push_back(
                {names[i], i, Style::Line,
                 cumulativeShare(users, static_cast<double>(curves.ends().size()), chart.x.range.high)});
        ++i;
    }
    if (chart.series.empty()) chart.notice = "None has. That takes a stop rule.";
    return chart;
}

} // namespace

std::vector<Point> cumulativeShare(const std::vector<double>& values, double total, double end) {
    constexpr int steps = 200;
    std::vector<Point> points;
    for (int step = 0; step <= steps; ++step) {
        const double x = step == steps ? end : end * step / steps;
        const double share =
            static_cast<double>(std::ranges::upper_bound(values, x * (1 + 1e-6)) - values.begin()) / total;
        points.push_back({x, share, 0, share});
    }
    return points;
}

Chart studyChart(StudyChart kind, const Study& study, const std::vector<std::string>& names,
                 std::optional<Interval> zoom) {
    constexpr std::array drawers{drawMeanRegret, drawFinalRegret, drawBestShare, drawDecisions}; // by kind
    Chart chart = drawers[static_cast<std::size_t>(kind)](study, names);
    if (chart.overTime) chart.x.range = zoom.value_or(chart.x.range);
    return studyCharts[static_cast<std::size_t>(kind)].named(std::move(chart));
}

OtherRuns OtherRuns::of(const RunCurves& curves) {
    OtherRuns others{std::ssize(curves.ends()),
                     overMilestones(curves, [&](std::size_t at) { return curves.regretBand(at); }),
                     {}};
    for (VariantId variant = 0; variant < curves.variants(); ++variant)
        others.shares.push_back(
            overMilestones(curves, [&](std::size_t at) { return curves.shareBand(at, variant); }));
    return others;
}

} // namespace banditlab
