#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <set>

#include <QPainter>

#include "ui/charts/plot.h"
#include "ui/theme/colours.h"

namespace banditlab {
namespace {

using Style = Series::Style;

// By rank among the chart's colours, since two of thousands of variants may share a hue.
std::size_t rankOf(const Plot& plot, std::size_t colour) {
    std::set<std::size_t> before;
    for (const Series& series : plot.chart.series)
        if (series.colour && *series.colour < colour) before.insert(*series.colour);
    return before.size();
}

/// A polygon whose corners lie, by turns, at the two radii.
struct Shape {
    int corners;
    double outer;
    double inner;
    double turn; ///< of the first corner from straight down, in whole turns
};

// The upright triangle is kept for true rates.
constexpr std::array shapes{
    Shape{.corners = 20, .outer = 4, .inner = 4, .turn = 0},        // circle
    Shape{.corners = 4, .outer = 5, .inner = 5, .turn = 0.125},     // square
    Shape{.corners = 4, .outer = 5.2, .inner = 5.2, .turn = 0},     // diamond
    Shape{.corners = 3, .outer = 5.4, .inner = 5.4, .turn = 0},     // triangle, point down
    Shape{.corners = 10, .outer = 6, .inner = 2.8, .turn = 0.5},    // five-pointed star
    Shape{.corners = 8, .outer = 6.2, .inner = 2.4, .turn = 0.125}, // four-pointed star
};

/// One on each flank, a little over half way up.
std::vector<QPointF> placesOnCurve(const Plot& plot, const Series& curve) {
    const double peak = std::min(std::ranges::max(curve.points, {}, &Point::y).y, plot.chart.y.range.high);
    const double level = peak * 0.6;
    std::vector<QPointF> places;
    for (std::size_t i = 1; i < curve.points.size() && places.size() < 2; ++i) {
        const Point& from = curve.points[i - 1];
        const Point& to = curve.points[i];
        if ((from.y < level) == (to.y < level)) continue;
        const double crossing = std::lerp(from.x, to.x, (level - from.y) / (to.y - from.y));
        places.emplace_back(plot.x(crossing), plot.y(level));
    }
    return places;
}

// Each series starts a little further along, so that lines which run together do not hide each other's symbols.
std::vector<QPointF> placesOnLine(const Plot& plot, const Series& series) {
    constexpr double wantedSpacing = 130;   // in pixels
    constexpr double goldenSection = 0.382; // its multiples spread evenly, however many are taken
    constexpr double stretchStart = 0.04;   // the stretch of the axis that gets symbols, clear of both ends
    constexpr double stretchLength = 0.93;
    constexpr double thinnestArea = 12; // in pixels, that holds a symbol
    const int count = std::clamp(static_cast<int>(plot.area.width() / wantedSpacing), 2, 5);
    const double phase = std::fmod(0.5 + goldenSection * static_cast<double>(rankOf(plot, *series.colour)), 1);
    std::vector<QPointF> places;
    for (int i = 0; i < count; ++i) {
        const double along = stretchStart + stretchLength * (i + phase) / count;
        double value = std::lerp(plot.chart.x.range.low, plot.chart.x.range.high, along);
        // On a line of few points, a symbol between two would pass for another.
        if (series.style != Style::Area)
            value = std::ranges::min(series.points, {}, [value](const Point& point) {
                        return std::abs(point.x - value);
                    }).x;
        const double x = plot.x(value);
        const auto point = pointAt(series, value);
        if (!point) continue;
        if (series.style != Style::Area)
            places.emplace_back(x, plot.y(point->y));
        else if (plot.y(point->base) - plot.y(point->y) > thinnestArea)
            places.emplace_back(x, plot.y((point->y + point->base) / 2));
    }
    return places;
}

} // namespace

void paintSymbol(QPainter& painter, const Plot& plot, std::size_t colour, QPointF centre) {
    const std::size_t rank = rankOf(plot, colour);
    const auto& [corners, outer, inner, turn] = shapes[rank % shapes.size()];
    const bool hollow = rank / shapes.size() % 2 == 1; // every second round of the shapes
    const double scale = hollow ? 0.85 : 1;
    QPolygonF polygon;
    for (int i = 0; i < corners; ++i) {
        const double angle = 2 * std::numbers::pi * (turn + static_cast<double>(i) / corners);
        const double radius = scale * (i % 2 == 0 ? outer : inner);
        polygon << centre + radius * QPointF(std::sin(angle), std::cos(angle));
    }
    const QBrush ink = variantInk(colour, plot.palette);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(hollow ? ink : plot.palette.base(), hollow ? 1.3 : 0.9, Qt::SolidLine, Qt::FlatCap,
                        Qt::RoundJoin));
    painter.setBrush(hollow ? plot.palette.base() : ink);
    painter.drawPolygon(polygon);
}

void paintSymbols(QPainter& painter, const Plot& plot) {
    for (const Series& series : plot.chart.series) {
        if (!series.colour || series.isRow() || series.style == Style::Band || series.points.empty()) continue;
        const bool isCurve = !plot.chart.overTime;
        for (const QPointF place : isCurve ? placesOnCurve(plot, series) : placesOnLine(plot, series))
            if (plot.area.adjusted(-1, -1, 1, 1).contains(place))
                paintSymbol(painter, plot, *series.colour, place);
    }
}

} // namespace banditlab
