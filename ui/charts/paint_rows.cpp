#include <algorithm>

#include <QPainter>

#include "core/view/value_text.h"
#include "ui/charts/plot.h"
#include "ui/widgets/look.h"

namespace banditlab {
namespace {

double pitchOf(const Plot& plot) {
    return plot.area.height() / plot.chart.y.range.width();
}

// With many rows in little room, smaller type is better than overlapping type.
QFont rowFont(const Plot& plot) {
    return scaledFont(plot.font, std::clamp(pitchOf(plot) / QFontMetricsF(plot.font).height() * 1.1, 0.6, 1.0));
}

double mostNameWidth(const Plot& plot) {
    return plot.whole.width() * 0.44;
}

} // namespace

double rowNameMargin(const Plot& plot) {
    double widest = 0;
    for (const Series& row : plot.chart.series)
        if (row.isRow())
            widest = std::max(widest, QFontMetricsF(rowFont(plot)).horizontalAdvance(qt(row.name)));
    return std::min(widest + 1, mostNameWidth(plot));
}

void paintRows(QPainter& painter, const Plot& plot) {
    const double pitch = pitchOf(plot);
    const QFont font = rowFont(plot);
    const QFontMetricsF metrics(font);
    const double half = std::clamp(pitch * 0.3, 2.0, 9.0);
    const auto pixel = [&](const Point& point) {
        return std::clamp(plot.x(point.x), plot.area.left(), plot.area.right());
    };
    painter.setRenderHint(QPainter::Antialiasing);
    for (const Series& row : plot.chart.series) {
        if (!row.isRow()) continue;
        const double y = plot.y(row.points.front().y);
        const QColor colour = plot.colourOf(row);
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
        const double baseline = y + metrics.capHeight() / 2;
        painter.setFont(font);
        painter.setPen(plot.palette.color(QPalette::Text));
        const QStringList lines = wrapped(qt(row.name), plot.names(), font, mostNameWidth(plot),
                                          static_cast<int>(pitch / (metrics.height() + 1)));
        for (double line = static_cast<double>(1 - lines.size()) / 2; const QString& text : lines)
            painter.drawText(QPointF(plot.area.left() - 8 - metrics.horizontalAdvance(text),
                                     baseline + line++ * metrics.height()),
                             text);
        painter.setFont(boldFont(font));
        painter.drawText(QPointF(plot.area.right() + 7, baseline),
                         qt(valueText(row.points.front().value, plot.chart.valueUnit)));
    }
}

} // namespace banditlab
