#include <algorithm>
#include <cmath>

#include <QPainter>

#include "ui/charts/series_outline.h"

namespace banditlab {
namespace {

using Style = Series::Style;

// Separate segments take Qt's fast path; a wide polyline is stroked as one shape, many times slower.
void strokeQuickly(QPainter& painter, const QPolygonF& points) {
    QList<QLineF> segments;
    segments.reserve(points.size());
    for (qsizetype i = 1; i < points.size(); ++i) {
        // A slight overlap hides the seam; a cap would leave a bead at every joint.
        constexpr double overlap = 0.4;
        QLineF& segment = segments.emplace_back(points[i - 1], points[i]);
        if (painter.pen().style() == Qt::SolidLine) segment.setLength(segment.length() + overlap);
    }
    painter.drawLines(segments);
}

void stroke(QPainter& painter, const Plot& plot, const QPolygonF& points, const QPen& pen) {
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(pen);
    for (const QPolygonF& part : visibleParts(plot, points)) {
        if (plot.onPaper())
            painter.drawPolyline(part);
        else
            strokeQuickly(painter, part);
    }
}

void fill(QPainter& painter, const Plot& plot, const QPolygonF& top, QPolygonF bottom, const QColor& colour) {
    std::ranges::reverse(bottom);
    painter.setRenderHint(QPainter::Antialiasing, plot.onPaper());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(top + bottom);
}

// Antialiased fills are slow, so on screen a hairline smooths the edge with the area below, wherever there is
// one.
void smoothEdge(QPainter& painter, const Plot& plot, const Series& area, const QColor& colour) {
    QList<QLineF> edge;
    for (std::size_t i = 1; i < area.points.size(); ++i) {
        const Point& from = area.points[i - 1];
        const Point& to = area.points[i];
        if (plot.y(to.base) - plot.y(to.y) > 1 && to.base > 0 && plot.shows(from.x) && plot.shows(to.x))
            edge << QLineF(plot.x(from.x), plot.y(from.base), plot.x(to.x), plot.y(to.base));
    }
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(colour, 1));
    painter.drawLines(edge);
}

QColor blended(const QColor& from, const QColor& to, float part) {
    return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), part),
                            std::lerp(from.greenF(), to.greenF(), part),
                            std::lerp(from.blueF(), to.blueF(), part));
}

void paintArea(QPainter& painter, const Plot& plot, const Series& series, const QPolygonF& top) {
    const QColor ground = plot.palette.color(QPalette::Base);
    const QColor colour = blended(plot.colourOf(series), ground, 0.14F);
    const QPolygonF bottom = outline(plot, series, &Point::base);
    fill(painter, plot, top, bottom, colour);
    if (!plot.onPaper())
        smoothEdge(painter, plot, series, colour);
    else if (&series != &plot.chart.series.front()) // neighbours may be the same shade of grey
        stroke(painter, plot, bottom, QPen(ground, 0.8, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
}

} // namespace

QPen penFor(const Plot& plot, const Series& series) {
    QPen pen(plot.colourOf(series), 2, Qt::SolidLine, Qt::FlatCap,
             plot.onPaper() ? Qt::RoundJoin : Qt::BevelJoin);
    if (series.style == Style::Dashed || series.style == Style::Dotted) {
        pen.setWidthF(1.6);
        pen.setDashPattern(series.style == Style::Dashed ? QList<qreal>{4, 2.5} : QList<qreal>{1.2, 1.8});
    }
    if (!plot.onPaper()) {
        // Lines thicken with large type, as on a projector.
        constexpr double usualTypeHeight = 17;
        pen.setWidthF(pen.widthF() * std::max(1.0, QFontMetricsF(plot.font).height() / usualTypeHeight));
    }
    return pen;
}

void paintSeries(QPainter& painter, const Plot& plot) {
    struct Stroke {
        QPolygonF points;
        QPen pen;
    };
    std::vector<Stroke> strokes; // drawn last, over every fill
    for (const Series& series : plot.chart.series) {
        if (series.isRow()) continue;
        const QPolygonF top = outline(plot, series, &Point::y);
        if (series.style == Style::Area) {
            paintArea(painter, plot, series, top);
            continue;
        }
        if (series.style == Style::Band || series.style == Style::Curve) {
            QColor colour = plot.colourOf(series);
            colour.setAlphaF(0.15F);
            fill(painter, plot, top, outline(plot, series, &Point::base), colour);
        }
        if (series.style != Style::Band) strokes.push_back({top, penFor(plot, series)});
    }
    for (const auto& [points, pen] : strokes) stroke(painter, plot, points, pen);
}

} // namespace banditlab
