#include "core/report/posterior_chart.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/posterior/distribution.h"
#include "core/report/metric_terms.h"
#include "core/view/sentences.h"

namespace banditlab {
namespace {

constexpr int pointsPerCurve = 120;
constexpr double narrowestRange = 1e-12;
constexpr double roomAbovePeak = 1.06;

/// The middle 99%, which the axis must show.
Interval bodyOf(const Distribution& distribution) {
    return {distribution.quantile(0.005), distribution.quantile(0.995)};
}

/// How far the view may be zoomed out: the support, with an end wherever it has none.
Interval boundsOf(Interval support, Interval range) {
    const double reach = 10 * range.width();
    return {std::isinf(support.low) ? range.low - reach : support.low,
            std::isinf(support.high) ? range.high + reach : support.high};
}

/// Where the curve is visibly above 0, within the zoom and a little beyond it. It may be empty.
Interval drawnSpan(const Distribution& distribution, std::optional<Interval> zoom) {
    constexpr double invisibleTail = 1e-5;
    const Interval span{distribution.quantile(invisibleTail), distribution.quantile(1 - invisibleTail)};
    if (!zoom) return span;
    const double beyond = zoom->width() / 50;
    return {std::max(span.low, zoom->low - beyond), std::min(span.high, zoom->high + beyond)};
}

// Points follow the curve's own mass, so that a narrow peak beside a wide one is still smooth.
std::vector<Point> trace(const Posterior& posterior, const Distribution& distribution, Interval span,
                         Interval bounds, Interval support) {
    const auto density = densityOf(posterior);
    std::vector<Point> points{{.x = bounds.low, .value = 1}};
    for (int i = 0; i <= pointsPerCurve && span.width() > 0; ++i) {
        const double part = static_cast<double>(i) / pointsPerCurve;
        // At the very ends the density may be infinite.
        const double x =
            std::clamp(std::lerp(span.low, span.high, part), support.low + 1e-300, support.high - 1e-15);
        const double chanceAbove = distribution.chanceAbove(x);
        if (i == 0) points.push_back({.x = x, .value = chanceAbove});
        points.push_back({.x = x, .y = density(x), .value = chanceAbove});
    }
    points.push_back({.x = points.back().x, .value = points.back().value});
    points.push_back({.x = std::max(bounds.high, points.back().x), .value = points.back().value});
    return points;
}

double peakHeight(const Posterior& posterior, const Distribution& distribution, Interval support) {
    constexpr double offTheEnd = 1e-13;
    if (const auto mode = modeOf(posterior))
        return densityOf(posterior)(std::clamp(*mode, support.low + offTheEnd, support.high - offTheEnd));
    // With no finite peak, the scale is three times the height of the curve's body, were that flat.
    const double mean = meanOf(posterior);
    return 3 / std::max(bodyOf(distribution).width(), mean * (1 - mean / support.high));
}

} // namespace

Chart posteriorChart(const Metric& metric, const std::vector<PosteriorCurve>& curves,
                     std::vector<Chart::Pin> pins, std::optional<Interval> zoom) {
    std::vector<Distribution> distributions;
    const MetricTerms terms = termsOf(metric);
    Interval range = curves.empty() ? Interval{0, 1} : Interval::empty();
    for (const Chart::Pin& pin : pins) range.cover(pin.x);
    for (const PosteriorCurve& curve : curves) {
        const Interval body = bodyOf(distributions.emplace_back(curve.posterior));
        for (const double x : {body.low, body.high, meanOf(curve.posterior)}) range.cover(x);
    }
    const Interval bounds = boundsOf(possibleValues(metric.kind), range);
    if (range.width() < narrowestRange)
        range = {std::max(bounds.low, range.low - narrowestRange),
                 std::min(bounds.high, range.high + narrowestRange)};

    const double flatDensity = 1 / bounds.width();
    Chart chart{.title = fmt::format("What each {} could be", terms.noun),
                .x = followingAxis(range, terms.unit, bounds, capitalised(terms.quantity)),
                .y = followingAxis({0, 2 * flatDensity}, Unit::None, {0, HUGE_VAL}, "Density"),
                .valueUnit = Unit::Chance,
                .readout = "Chance that the " + terms.noun + " is above {}",
                .overTime = false,
                .pins = std::move(pins)};
    if (zoom) chart.x = {*zoom, terms.unit, chart.x.title, bounds};

    for (std::size_t i = 0; i < curves.size(); ++i) {
        const auto& [name, colour, posterior, style] = curves[i];
        const Interval span = drawnSpan(distributions[i], zoom);
        Series series{name, colour, style,
                      trace(posterior, distributions[i], span, bounds, possibleValues(metric.kind)),
                      style == Series::Style::Curve};
        if (span.width() > 0)
            chart.y.range.cover(roomAbovePeak *
                                peakHeight(posterior, distributions[i], possibleValues(metric.kind)));
        else if (zoom && meanOf(posterior) < zoom->low) // all of it lies to the left of the view
            for (Point& point : series.points) point.value = 0;
        chart.series.push_back(std::move(series));
    }
    return chart;
}

} // namespace banditlab
