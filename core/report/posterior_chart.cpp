#include "core/report/posterior_chart.h"

#include <algorithm>
#include <cmath>

#include "core/posterior/logit_density.h"
#include "core/posterior/rate_distribution.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

constexpr int pointsPerCurve = 120;

// Points follow the curve's own mass, so that a narrow peak beside a wide one is still smooth.
std::vector<Point> trace(Beta posterior, const RateDistribution& rate, Interval span) {
    const LogitDensity density(posterior);
    std::vector<Point> points{{.x = 0, .value = 1}};
    for (int i = 0; i <= pointsPerCurve && span.width() > 0; ++i) {
        const double x =
            std::clamp(std::lerp(span.low, span.high, double{1} * i / pointsPerCurve), 1e-300, 1 - 1e-15);
        const double height = densityAt(density, x);
        if (i == 0) points.push_back({x, 0, 0, 1 - rate.cdf(std::log(x / (1 - x)))});
        points.push_back({x, height, 0, 1 - rate.cdf(std::log(x / (1 - x)))});
    }
    points.push_back({points.back().x, 0, 0, points.back().value});
    points.push_back({.x = 1, .value = points.back().value});
    return points;
}

// A shape below 1 has no finite peak, so the scale is set by the body of the curve.
double peakHeight(Beta posterior, const RateDistribution& rate) {
    const LogitDensity density(posterior);
    const auto at = [&](double x) { return densityAt(density, std::clamp(x, 1e-13, 1 - 1e-13)); };
    if (posterior.alpha >= 1 && posterior.beta >= 1)
        return at(posterior.weight() > 2 ? (posterior.alpha - 1) / (posterior.weight() - 2) : 0.5);
    return 3 / std::max(rate.quantile(0.995) - rate.quantile(0.005), posterior.mean() * (1 - posterior.mean()));
}

} // namespace

Chart posteriorChart(const std::vector<PosteriorCurve>& curves, std::vector<Chart::Pin> pins,
                     std::optional<Interval> zoom) {
    Chart chart{.title = "What each rate could be",
                .x = {{1, 0}, Unit::Rate, "Conversion rate", {0, 1}, true},
                .y = {{0, 2}, Unit::None, "Density", {0, HUGE_VAL}, true},
                .valueUnit = Unit::Chance,
                .readout = "Chance that the rate is above {}",
                .overTime = false,
                .pins = std::move(pins)};
    Interval& range = chart.x.range;
    const auto cover = [&range](double x) { range = {std::min(range.low, x), std::max(range.high, x)}; };
    for (const Chart::Pin& pin : chart.pins) cover(pin.x);

    for (const auto& [name, colour, posterior, style] : curves) {
        const RateDistribution rate(posterior);
        for (const double x : {rate.quantile(0.005), rate.quantile(0.995), posterior.mean()}) cover(x);
        Interval span{rate.quantile(1e-5), rate.quantile(1 - 1e-5)};
        if (zoom)
            span = {std::max(span.low, zoom->low - zoom->width() / 50),
                    std::min(span.high, zoom->high + zoom->width() / 50)};
        chart.series.push_back(
            {name, colour, style, trace(posterior, rate, span), style == Series::Style::Curve});
        if (span.width() <= 0 && zoom && posterior.mean() < zoom->low)
            for (Point& point : chart.series.back().points) point.value = 0;
        if (span.width() > 0)
            chart.y.range.high = std::max(chart.y.range.high, 1.06 * peakHeight(posterior, rate));
    }
    if (range.width() < 1e-12) range = {std::max(0.0, range.low - 1e-12), std::min(1.0, range.high + 1e-12)};
    if (zoom) chart.x = {*zoom, Unit::Rate, chart.x.title};
    return chart;
}

} // namespace banditlab
