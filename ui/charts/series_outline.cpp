#include "ui/charts/series_outline.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace banditlab {
namespace {

// A line at exactly 0 or 100% is inside, so the edges are a little beyond the axes.
QRectF boundsOf(const Plot& plot) {
    return plot.area.adjusted(0, -0.5, 0, 0.5);
}

QPointF between(QPointF from, QPointF to, double part) {
    return {std::lerp(from.x(), to.x(), part), std::lerp(from.y(), to.y(), part)};
}

/// Adds a point wherever the line crosses an edge, drops the points to the left and right, and moves those
/// above and below on to the edge.
QPolygonF confined(const QPolygonF& points, const QRectF& bounds) {
    constexpr double rounding = 1e-6;
    QPolygonF kept;
    kept.reserve(points.size() + 8);
    const auto keep = [&](QPointF point) {
        if (point.x() > bounds.left() - rounding && point.x() < bounds.right() + rounding)
            kept << QPointF(point.x(), std::clamp(point.y(), bounds.top(), bounds.bottom()));
    };
    for (qsizetype i = 0; i < points.size(); ++i) {
        const QPointF from = points[std::max<qsizetype>(i - 1, 0)];
        const QPointF step = points[i] - from;
        if (i > 0 && !(bounds.contains(from) && bounds.contains(points[i]))) {
            std::vector<double> crossings{
                (bounds.left() - from.x()) / step.x(), (bounds.right() - from.x()) / step.x(),
                (bounds.top() - from.y()) / step.y(), (bounds.bottom() - from.y()) / step.y()};
            std::erase_if(crossings, [](double part) { return !(part > 0 && part < 1); });
            std::ranges::sort(crossings);
            for (const double part : crossings) keep(between(from, points[i], part));
        }
        keep(points[i]);
    }
    return kept;
}

// Drops the points that a straight line passes within a quarter of a pixel of, in one pass: the slopes that
// would do so from the last kept point narrow with each point, until none is left.
QPolygonF simplified(const QPolygonF& points) {
    constexpr double tolerance = 0.25;
    constexpr double leastRun = 1e-6; // keeps the slope of an upright step finite
    if (points.size() < 2) return points;
    QPolygonF kept;
    kept << points.front();
    double lowest = -HUGE_VAL;
    double highest = HUGE_VAL;
    for (qsizetype i = 1; i < points.size(); ++i) {
        const auto slopeTo = [&](double offset) {
            return (points[i].y() + offset - kept.back().y()) /
                   std::max(points[i].x() - kept.back().x(), leastRun);
        };
        if (const double slope = slopeTo(0); slope < lowest || slope > highest) {
            kept << points[i - 1];
            lowest = -HUGE_VAL;
            highest = HUGE_VAL;
        }
        lowest = std::max(lowest, slopeTo(-tolerance));
        highest = std::min(highest, slopeTo(tolerance));
    }
    kept << points.back();
    return kept;
}

} // namespace

QPolygonF outline(const Plot& plot, const Series& series, double Point::* height) {
    // Far outside the picture, a crossing would be lost to rounding.
    const auto near = [](double pixel) { return std::clamp(pixel, -1e7, 1e7); };
    QPolygonF points;
    points.reserve(std::ssize(series.points));
    for (const Point& point : series.points)
        points << QPointF(near(plot.x(point.x)), near(plot.y(point.*height)));
    return simplified(confined(points, boundsOf(plot)));
}

QList<QPolygonF> visibleParts(const Plot& plot, const QPolygonF& outline) {
    const QRectF bounds = boundsOf(plot);
    constexpr double tolerance = 0.3; // less than the half pixel between the axes and the bounds
    const auto onEdge = [&](qsizetype i, double edge) { return std::abs(outline[i].y() - edge) < tolerance; };
    QList<QPolygonF> parts;
    for (qsizetype i = 0; i < outline.size(); ++i) {
        const auto along = [&](double edge) { return onEdge(i - 1, edge) && onEdge(i, edge); };
        if (i == 0 || along(bounds.top()) || along(bounds.bottom())) parts.emplace_back();
        parts.back() << outline[i];
    }
    parts.removeIf([](const QPolygonF& part) { return part.size() < 2; });
    return parts;
}

} // namespace banditlab
