#include "ui/charts/plot.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "core/view/value_text.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double tickGap = 5;

double widestLabel(const std::vector<Tick>& ticks, const QFontMetricsF& metrics) {
    double widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, metrics.horizontalAdvance(qt(tick.label)));
    return widest;
}

/// As many as leave a gap of one line's height between their labels.
std::vector<Tick> ticksAcross(const Axis& axis, double width, const QFontMetricsF& metrics) {
    const double line = std::ceil(metrics.height());
    std::vector<Tick> chosen;
    for (int most = std::clamp(static_cast<int>(width / (4 * line)), 2, 10); most > 0; --most) {
        chosen = ticks(axis, most);
        if (chosen.size() < 2) break;
        const double spacing = (chosen[1].value - chosen[0].value) / axis.range.width() * width;
        if (spacing > widestLabel(chosen, metrics) + line) break;
    }
    if (chosen.size() >= 2) return chosen;

    // One tick gives no scale, so a narrow axis gets its two outermost.
    const std::vector<Tick> fine = ticks(axis, 6);
    if (fine.size() >= 2) return {fine.front(), fine.back()};
    return chosen;
}

} // namespace

void Plot::layOut(double leastMargin) {
    const QFontMetricsF metrics(font);
    const double line = std::ceil(metrics.height());
    const double rightMargin = std::ceil(std::max(leastMargin, labelMargin(*this)));
    const int linesBelow = isLow() || chart.x.title.empty() ? 1 : 2; // the ticks, and perhaps the title
    const QRectF room = whole.adjusted(0, line + 4, -rightMargin, -(linesBelow * line + 6));
    if (room.height() < 1) return;
    area = room; // the rows' type depends on the height

    yTicks = ticks(chart.y, std::clamp(static_cast<int>(area.height() / (1.5 * line)), 2, 6));
    const double leastLeftMargin = metrics.horizontalAdvance(chart.y.unit == Unit::None ? "0%" : "100%");
    area.setLeft(std::ceil(std::max({widestLabel(yTicks, metrics), rowNameMargin(*this), leastLeftMargin})) +
                 10);
    xTicks = ticksAcross(chart.x, area.width(), metrics);
}

void paintAxes(QPainter& painter, const Plot& plot) {
    if (plot.area.isEmpty()) return;
    const QFontMetricsF metrics(plot.font);
    painter.setPen(QPen(plot.palette.color(QPalette::Midlight), 1));
    for (const Tick& tick : plot.yTicks)
        painter.drawLine(QLineF(plot.area.left(), plot.y(tick.value), plot.area.right(), plot.y(tick.value)));
    painter.setFont(plot.font);
    painter.setPen(plot.palette.color(QPalette::PlaceholderText));
    for (const auto& [value, label] : plot.yTicks) {
        const double left = plot.area.left() - tickGap - metrics.horizontalAdvance(qt(label));
        painter.drawText(QPointF(left, plot.y(value) + metrics.capHeight() / 2), qt(label));
    }
    for (const auto& [value, label] : plot.xTicks) {
        const double width = metrics.horizontalAdvance(qt(label));
        const double left = std::max(0.0, std::min(plot.x(value) - width / 2, plot.whole.right() - width));
        painter.drawText(QPointF(left, plot.area.bottom() + tickGap + metrics.ascent()), qt(label));
    }
}

void paintData(QPainter& painter, const Plot& plot) {
    if (plot.area.isEmpty()) return;
    painter.fillRect(QRectF(plot.area.bottomLeft(), QSizeF(plot.area.width(), 1)), plot.palette.mid());
    paintSeries(painter, plot);
    if (plot.onPaper()) paintSymbols(painter, plot);
    paintAnnotations(painter, plot);
    paintRows(painter, plot);
    paintLabels(painter, plot);
}

} // namespace banditlab
