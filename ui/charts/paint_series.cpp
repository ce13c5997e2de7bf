#include <algorithm>
#include <cmath>

#include <QPainter>

#include "ui/charts/plot.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

using Style = Series::Style;

// Drops the points that a straight line passes within a quarter of a pixel of, in one pass: the slopes that
// would do so from the last kept point narrow with each point, until none is left.
QPolygonF simplified(const QPolygonF& points) {
    constexpr double tolerance = 0.25;
    QPolygonF kept;
    double lowest = 0;
    double highest = 0;
    for (qsizetype i = 0; i < points.size(); ++i) {
        const auto slopeTo = [&](double offset) {
            return (points[i].y() + offset - kept.back().y()) / std::max(points[i].x() - kept.back().x(), 1e-6);
        };
        if (i <= 1 || slopeTo(0) < lowest || slopeTo(0) > highest) {
            if (i != 1) kept << points[std::max<qsizetype>(i - 1, 0)];
            lowest = -HUGE_VAL;
            highest = HUGE_VAL;
        }
        if (i == 0) continue;
        lowest = std::max(lowest, slopeTo(-tolerance));
        highest = std::min(highest, slopeTo(tolerance));
    }
    if (points.size() > 1) kept << points.back();
    return kept;
}

QPolygonF outline(const Plot& plot, const Series& series, double Point::* height) {
    // The rasteriser misbehaves on coordinates far outside the picture.
    const auto near = [](double pixel) { return std::clamp(pixel, -10'000.0, 20'000.0); };
    QPolygonF points;
    points.reserve(std::ssize(series.points));
    for (const Point& point : series.points)
        points << QPointF(near(plot.x(point.x)), near(plot.y(point.*height)));
    return simplified(points);
}

// Separate segments take Qt's fast path; a wide polyline is stroked as one shape, many times slower.
void stroke(QPainter& painter, const QPolygonF& points, const QPen& pen) {
    QList<QLineF> segments;
    segments.reserve(points.size());
    for (qsizetype i = 1; i < points.size(); ++i) {
        // A slight overlap hides the seam; a cap would leave a bead at every joint.
        QLineF& segment = segments.emplace_back(points[i - 1], points[i]);
        if (pen.style() == Qt::SolidLine) segment.setLength(segment.length() + 0.4);
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    painter.drawLines(segments);
}

void fill(QPainter& painter, const QPolygonF& top, QPolygonF bottom, const QColor& colour) {
    std::ranges::reverse(bottom);
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(top + bottom);
}

void paintArea(QPainter& painter, const Plot& plot, const Series& series, const QPolygonF& top) {
    const QColor pure = variantColour(series.colour);
    const auto soften = [](float channel) { return std::lerp(channel, 1.0F, 0.14F); };
    const QColor colour = QColor::fromRgbF(soften(pure.redF()), soften(pure.greenF()), soften(pure.blueF()));
    fill(painter, top, outline(plot, series, &Point::base), colour);

    // Antialiased fills are slow, so a hairline smooths the edge with the area below, wherever there is one.
    QList<QLineF> edge;
    for (std::size_t i = 1; i < series.points.size(); ++i) {
        const Point& from = series.points[i - 1];
        const Point& to = series.points[i];
        if (plot.y(to.base) - plot.y(to.y) > 1 && to.base > 0)
            edge << QLineF(plot.x(from.x), plot.y(from.base), plot.x(to.x), plot.y(to.base));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.drawLines(edge);
}

QPen penFor(const Series& series) {
    QPen pen(variantColour(series.colour), 2, Qt::SolidLine, Qt::FlatCap);
    if (series.style == Style::Dashed || series.style == Style::Dotted) {
        pen.setWidthF(1.6);

        pen.setDashPattern(series.style == Style::Dashed ? QList<qreal>{4, 2.5} : QList<qreal>{1.2, 1.8});
    }
    return pen;
}

} // namespace

void paintSeries(QPainter& painter, const Plot& plot) {
    painter.save();
    painter.setClipRect(plot.area.toRect().adjusted(0, -1, 1, 1));
    std::vector<std::pair<QPolygonF, QPen>> strokes; // drawn last, over every fill
    for (const Series& series : plot.chart.series) {
        if (series.isRow()) continue;
        const QPolygonF top = outline(plot, series, &Point::y);
        QColor colour = variantColour(series.colour);
        if (series.style == Style::Area) {
            paintArea(painter, plot, series, top);
            continue;
        }
        if (series.style == Style::Band || series.style == Style::Curve) {
            colour.setAlphaF(0.15F);
            fill(painter, top, outline(plot, series, &Point::base), colour);
        }
        if (series.style != Style::Band) strokes.emplace_back(top, penFor(series));
    }
    for (const auto& [points, pen] : strokes) stroke(painter, points, pen);
    painter.restore();
}

} // namespace banditlab
