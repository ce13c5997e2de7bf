#include <QPainter>

#include "core/view/value_text.h"
#include "ui/charts/plot.h"
#include "ui/theme/colours.h"
#include "ui/theme/fonts.h"
#include "ui/widgets/label_row.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

void paintMarks(QPainter& painter, const Plot& plot) {
    const QFontMetricsF metrics(plot.font);
    painter.setPen(QPen(plot.palette.color(QPalette::PlaceholderText), 1, Qt::DotLine));
    std::vector<RowLabel> labels;
    for (const Chart::Mark& mark : plot.chart.marks) {
        if (!plot.shows(mark.x)) continue;
        const double x = middleOfPixel(plot.x(mark.x));
        painter.drawLine(QLineF(x, plot.area.top() - metrics.height(), x, plot.area.bottom()));
        labels.push_back({x, qt(mark.label)});
    }
    for (const auto& [x, text] : fitInRow(labels, plot.area.left(), plot.whole.right(), 4, metrics))
        painter.drawText(QPointF(x, plot.area.top() - 2 - metrics.descent()), text);
}

void paintLevel(QPainter& painter, const Plot& plot, double level) {
    const double y = middleOfPixel(plot.y(level));
    QPen pen(plot.palette.color(QPalette::PlaceholderText), 1);
    pen.setDashPattern({5, 4});
    painter.setPen(pen);
    painter.drawLine(QLineF(plot.area.left(), y, plot.area.right(), y));
}

void paintAxisTitle(QPainter& painter, const Plot& plot) {
    const QString title = qt(plot.chart.x.title) + (plot.chart.pins.empty() ? "" : "   (▲ true rate)");
    const bool saidByChartTitle = plot.chart.pins.empty() && plot.chart.x.showsMetric();
    if (!plot.isLow())
        painter.drawText(QRectF(plot.area.bottomLeft(), QPointF(plot.area.right(), plot.whole.bottom())),
                         Qt::AlignHCenter | Qt::AlignBottom, title);
    else if (plot.chart.overTime)
        painter.drawText(plot.whole.adjusted(0, 0, -2, -1), Qt::AlignRight | Qt::AlignBottom, title);
    else if (plot.chart.story.empty() && !saidByChartTitle)
        painter.drawText(plot.whole.adjusted(6, 0, 0, 0), Qt::AlignLeft | Qt::AlignTop, title);
}

void paintPins(QPainter& painter, const Plot& plot) {
    for (const Chart::Pin& pin : plot.chart.pins) {
        if (!plot.shows(pin.x)) continue;
        const QPointF foot(plot.x(pin.x), plot.area.bottom() + 2);
        if (plot.onPaper()) paintSymbol(painter, plot, pin.colour, foot - QPointF(0, 16));
        painter.setPen(QPen(plot.palette.color(QPalette::Base), 1));
        painter.setBrush(variantColour(pin.colour, plot.palette));
        painter.drawPolygon(QPolygonF({foot + QPointF(-6, 0), foot + QPointF(0, -11), foot + QPointF(6, 0)}));
    }
}

void paintDraws(QPainter& painter, const Plot& plot) {
    const double size = QFontMetricsF(plot.font).height() / 3;
    for (const Chart::Draw& draw : plot.chart.draws) {
        const QColor colour = variantColour(draw.colour, plot.palette);
        const QPointF place(plot.x(draw.x), plot.y(draw.y) - size);
        painter.setPen(QPen(colour, 1.2, Qt::DotLine));
        painter.drawLine(QPointF(place.x(), std::min(plot.y(draw.curveY), place.y())), place);
        painter.setPen(QPen(draw.wins ? plot.palette.text() : plot.palette.base(), draw.wins ? 2.2 : 1.2));
        painter.setBrush(colour);
        const double radius = (draw.wins ? 1.6 : 1.1) * size;
        painter.drawEllipse(place, radius, radius);
    }
}

void paintStory(QPainter& painter, const Plot& plot) {
    const QFont font = boldFont(plot.font);
    const QRectF line = plot.whole.adjusted(6, 0, -4, 0);
    painter.setFont(font);
    painter.setPen(plot.palette.color(QPalette::Link));
    painter.drawText(line, Qt::AlignLeft | Qt::AlignTop,
                     QFontMetricsF(font).elidedText(qt(plot.chart.story), Qt::ElideLeft, line.width()));
    painter.setFont(plot.font);
}

} // namespace

void paintAnnotations(QPainter& painter, const Plot& plot) {
    painter.setFont(plot.font);
    painter.setRenderHint(QPainter::Antialiasing);
    paintMarks(painter, plot);
    if (plot.chart.level) paintLevel(painter, plot, *plot.chart.level);
    paintPins(painter, plot);
    paintDraws(painter, plot);
    paintStory(painter, plot);

    painter.setPen(plot.palette.color(QPalette::PlaceholderText));
    paintAxisTitle(painter, plot);
    if (plot.chart.notice.empty()) return;
    const QString notice = qt(plot.chart.notice);
    painter.fillRect(painter.boundingRect(plot.area, Qt::AlignCenter, notice).adjusted(-8, 0, 8, 0),
                     plot.palette.base());
    painter.drawText(plot.area, Qt::AlignCenter, notice);
}

} // namespace banditlab
