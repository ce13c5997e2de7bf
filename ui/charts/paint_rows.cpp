#include <algorithm>

#include <QPainter>

#include "core/view/value_text.h"
#include "ui/charts/plot.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

double pitchOf(const Plot& plot) {
    return plot.area.height() / plot.chart.y.range.width();
}

// With many rows in little room, smaller type is better than overlapping type.
QFont rowFont(const Plot& plot) {
    constexpr double smallestScale = 0.6;
    const double scaleThatFits = pitchOf(plot) / QFontMetricsF(plot.font).height() * 1.1;
    return scaledFont(plot.font, std::clamp(scaleThatFits, smallestScale, 1.0));
}

double mostNameWidth(const Plot& plot) {
    return plot.whole.width() * 0.44;
}

double pixelWithinAxes(const Plot& plot, const Point& point) {
    return std::clamp(plot.x(point.x), plot.area.left(), plot.area.right());
}

void paintBar(QPainter& painter, const Plot& plot, const Series& row, double y, double halfHeight) {
    const double length = std::max(1.0, pixelWithinAxes(plot, row.points.front()) - plot.area.left());
    painter.setBrush(plot.colourOf(row));
    painter.setPen(Qt::NoPen);
    painter.drawRoundedRect(QRectF(plot.area.left(), y - halfHeight, length, 2 * halfHeight), 2, 2);
}

/// A line from the row's first point to its last, with a dot at its second.
void paintRange(QPainter& painter, const Plot& plot, const Series& row, double y, double halfHeight) {
    const QColor colour = plot.colourOf(row);
    painter.setBrush(colour);
    painter.setPen(QPen(colour, std::min(halfHeight, 3.5), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(
        QLineF(pixelWithinAxes(plot, row.points.front()), y, pixelWithinAxes(plot, row.points.back()), y));
    const double radius = std::min(halfHeight + 1, 6.0);
    painter.setPen(QPen(plot.palette.base(), 1.2));
    painter.drawEllipse(QPointF(pixelWithinAxes(plot, row.points[1]), y), radius, radius);
}

} // namespace

double rowNameMargin(const Plot& plot) {
    double widest = 0;
    if (std::ranges::any_of(plot.chart.series, &Series::isRow)) {
        const QFontMetricsF metrics(rowFont(plot));
        for (const Series& row : plot.chart.series)
            if (row.isRow()) widest = std::max(widest, metrics.horizontalAdvance(qt(row.name)));
    }
    return std::min(widest + 1, mostNameWidth(plot));
}

void paintRows(QPainter& painter, const Plot& plot) {
    if (std::ranges::none_of(plot.chart.series, &Series::isRow)) return;
    const double pitch = pitchOf(plot);
    const QFont font = rowFont(plot);
    const QFontMetricsF metrics(font);
    const double halfHeight = std::clamp(pitch * 0.3, 2.0, 9.0);
    const int mostLines = static_cast<int>(pitch / (metrics.height() + 1));
    const QStringList names = plot.names();
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Series& row : plot.chart.series) {
        if (!row.isRow()) continue;
        const double y = plot.y(row.points.front().y);
        if (row.style == Series::Style::Bar)
            paintBar(painter, plot, row, y, halfHeight);
        else
            paintRange(painter, plot, row, y, halfHeight);
        const double baseline = y + metrics.capHeight() / 2;
        painter.setFont(font);
        painter.setPen(plot.palette.color(QPalette::Text));
        const QStringList lines = wrapped(qt(row.name), names, font, mostNameWidth(plot), mostLines);
        double linesBelowMiddle = static_cast<double>(1 - lines.size()) / 2;
        for (const QString& text : lines) {
            const double left = plot.area.left() - 8 - metrics.horizontalAdvance(text);
            painter.drawText(QPointF(left, baseline + linesBelowMiddle * metrics.height()), text);
            ++linesBelowMiddle;
        }
        painter.setFont(boldFont(font));
        painter.drawText(QPointF(plot.area.right() + 7, baseline),
                         qt(valueText(row.points.front().value, plot.chart.valueUnit)));
    }
}

} // namespace banditlab
