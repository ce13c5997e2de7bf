#include <algorithm>
#include <cmath>

#include <QPainter>

#include "core/base/number_text.h"
#include "core/view/value_text.h"
#include "ui/charts/plot.h"
#include "ui/theme/colours.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

double nearestSample(const Chart& chart, double x) {
    double nearest = HUGE_VAL;
    for (const Series& series : chart.series)
        for (const Point& point : series.points)
            if (std::abs(point.x - x) < std::abs(nearest - x)) nearest = point.x;
    return std::isfinite(nearest) ? nearest : x;
}

void keepLargest(std::vector<Readout::Line>& lines, std::size_t most) {
    if (lines.size() <= most) return;
    std::ranges::stable_sort(lines, std::greater{}, [](const Readout::Line& line) { return line.point.value; });
    lines.resize(most);
}

void paintBox(QPainter& painter, const Plot& plot, Readout readout) {
    constexpr double padding = 7;
    constexpr double dotRoom = 14;
    constexpr double cursorGap = 12;
    constexpr double mostNameShare = 0.4; // of the chart's width
    const QFontMetricsF metrics(plot.font);
    const double lineHeight = metrics.height();
    const auto linesThatFit =
        static_cast<std::size_t>(std::max(2.0, (plot.whole.height() - 2 * padding - 4) / lineHeight));
    keepLargest(readout.lines, linesThatFit - 1); // one is the heading
    const auto name = [&](const Readout::Line& line) {
        return metrics.elidedText(qt(line.series->name), Qt::ElideMiddle, plot.area.width() * mostNameShare);
    };
    const auto value = [&](const Readout::Line& line) {
        return qt(valueText(line.point.value, plot.chart.valueUnit));
    };

    const QString heading =
        metrics.elidedText(readout.heading, Qt::ElideRight, plot.whole.width() - 3 * padding);
    double width = metrics.horizontalAdvance(heading);
    for (const Readout::Line& line : readout.lines)
        width = std::max(width, dotRoom + metrics.horizontalAdvance(name(line) + "    " + value(line)));
    QRectF box(0, 0, width + 2 * padding,
               static_cast<double>(readout.lines.size() + 1) * lineHeight + 2 * padding);
    const double x = plot.x(readout.x);
    const double left = x > plot.area.center().x() ? x - cursorGap - box.width() : x + cursorGap;
    box.moveTo(std::max(1.0, std::min(left, plot.whole.right() - box.width() - 1)),
               std::min(plot.area.top(), plot.whole.bottom() - box.height() - 2));

    painter.setPen(plot.palette.color(QPalette::Dark));
    painter.setBrush(plot.palette.base());
    painter.drawRoundedRect(box, 5, 5);
    painter.setFont(plot.font);
    painter.setPen(plot.palette.color(QPalette::PlaceholderText));
    QRectF row(box.left() + padding, box.top() + padding, width + 1, lineHeight);
    painter.drawText(row, Qt::AlignLeft, heading);
    for (const Readout::Line& line : readout.lines) {
        row.translate(0, lineHeight);
        painter.setPen(QPen(variantColour(line.series->colour), 1.5));
        const bool hollow =
            line.series->style == Series::Style::Dashed || line.series->style == Series::Style::Dotted;
        painter.setBrush(hollow ? plot.palette.base() : painter.pen().brush());
        painter.drawEllipse(QPointF(row.left() + 4, row.center().y()), 3.5, 3.5);
        painter.setPen(plot.palette.color(QPalette::Text));
        painter.drawText(row.adjusted(dotRoom, 0, 0, 0), Qt::AlignLeft, name(line));
        painter.drawText(row, Qt::AlignRight, value(line));
    }
}

} // namespace

Readout readoutAt(const Chart& chart, double x) {
    Readout readout{chart.overTime ? nearestSample(chart, x) : x};
    const std::string place = cursorText(chart.x, readout.x);
    const auto named = std::ranges::find(chart.x.labels, readout.x, &Tick::value);
    readout.heading = qt(chart.readout).replace("{}", qt(named != chart.x.labels.end() ? named->label : place));
    const double reachOfMark = chart.x.range.width() / 120;
    for (const Chart::Mark& mark : chart.marks)
        if (std::abs(mark.x - x) < reachOfMark) readout.heading += " · " + qt(mark.label);
    for (const Series& series : chart.series)
        if (const auto point = pointAt(series, readout.x); point && !series.name.empty() && !series.isRow())
            readout.lines.push_back({&series, *point});
    return readout;
}

void paintCursor(QPainter& painter, const Plot& plot, Cursor cursor) {
    const Readout readout = readoutAt(plot.chart, cursor.x);
    if (readout.lines.empty() || !plot.shows(readout.x)) return;
    const double x = middleOfPixel(plot.x(readout.x));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(plot.palette.color(QPalette::Text), 1));
    painter.drawLine(QLineF(x, plot.area.top(), x, plot.area.bottom()));
    painter.setPen(QPen(plot.palette.color(QPalette::Base), 1.5));
    for (const auto& [series, point] : readout.lines) {
        painter.setBrush(variantColour(series->colour));
        const double y = plot.y(point.y);
        if (series->style != Series::Style::Area && y >= plot.area.top() - 1 && y <= plot.area.bottom() + 1)
            painter.drawEllipse(QPointF(x, y), 4, 4);
    }
    if (cursor.readout) paintBox(painter, plot, readout);
}

} // namespace banditlab
