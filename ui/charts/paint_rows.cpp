#include <algorithm>

#include <QPainter>

#include "ui/charts/plot.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

QString nameOf(const Plot& plot, const Series& row) {
    return QFontMetricsF(plot.font).elidedText(qt(row.name), Qt::ElideMiddle, plot.whole.width() * 0.42);
}

} // namespace

double rowNameMargin(const Plot& plot) {
    double widest = 0;
    for (const Series& row : plot.chart.series)
        if (row.isRow())
            widest = std::max(widest, QFontMetricsF(plot.font).horizontalAdvance(nameOf(plot, row)));
    return widest;
}

void paintRows(QPainter& painter, const Plot& plot) {
    const double pitch = plot.area.height() / plot.chart.y.range.width();
    // With many rows in little room, smaller type is better than overlapping type.
    QFont font = plot.font;
    font.setPointSizeF(font.pointSizeF() * std::clamp(pitch / QFontMetricsF(font).ascent(), 0.6, 1.0));
    const double half = std::clamp(pitch * 0.3, 2.0, 9.0);
    const auto pixel = [&](const Point& point) {
        return std::clamp(plot.x(point.x), plot.area.left(), plot.area.right());
    };
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Series& row : plot.chart.series) {
        if (!row.isRow()) continue;
        const double y = plot.y(row.points.front().y);
        const QColor colour = variantColour(row.colour);
        painter.setBrush(colour);
        if (row.style == Series::Style::Bar) {
            painter.setPen(Qt::NoPen);
            painter.drawRoundedRect(
                QRectF(plot.area.left(), y - half, std::max(1.0, pixel(row.points.front()) - plot.area.left()),
                       2 * half),
                2, 2);
        } else {
            painter.setPen(QPen(colour, std::min(half, 3.5), Qt::SolidLine, Qt::RoundCap));
            painter.drawLine(QLineF(pixel(row.points.front()), y, pixel(row.points.back()), y));
            painter.setPen(QPen(plot.palette.base(), 1.2));
            painter.drawEllipse(QPointF(pixel(row.points[1]), y), std::min(half + 1, 6.0),
                                std::min(half + 1, 6.0));
        }
        const double baseline = y + QFontMetricsF(font).capHeight() / 2;
        painter.setFont(font);
        painter.setPen(plot.palette.color(QPalette::Text));
        painter.drawText(
            QPointF(plot.area.left() - 8 - QFontMetricsF(font).horizontalAdvance(nameOf(plot, row)), baseline),
            nameOf(plot, row));
        painter.setFont(boldFont(font));
        painter.drawText(QPointF(plot.area.right() + 7, baseline),
                         qt(valueText(row.points.front().value, plot.chart.valueUnit)));
    }
}

} // namespace banditlab
