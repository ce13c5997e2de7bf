#include "ui/charts/chart_key.h"

#include <algorithm>
#include <cmath>

#include <QPainter>

#include "ui/theme/fonts.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

constexpr double sampleRoom = 26;
constexpr double gutter = 10;

} // namespace

ChartKey::ChartKey(const Plot& plot, QSizeF room) : plot_(plot), font_(scaledFont(plot.font, 0.86)) {
    const QFontMetricsF metrics(font_);
    double widest = 0;
    for (const Series& series : plot.chart.series) {
        if (!series.labelled || series.points.empty()) continue;
        entries_.push_back(&series);
        widest = std::max(widest, metrics.horizontalAdvance(qt(series.name)) + sampleRoom + gutter + 1);
    }
    if (entries_.empty()) return;
    const auto count = static_cast<double>(entries_.size());
    const double lines = std::max(1.0, std::floor(room.height() / metrics.lineSpacing()));
    const double columnsNeeded = std::ceil(count / lines);
    const double columnsThatFit = std::min(count, std::floor(room.width() / widest));
    const double columns = std::max(columnsNeeded, columnsThatFit);
    rows_ = static_cast<std::size_t>(std::ceil(count / columns));
    columnWidth_ = std::min(widest, (room.width() + gutter) / columns);
    constexpr double wrappingSlack = 1.2; // lines that break between words are not full
    const double linesWanted = widest <= columnWidth_ ? 1 : std::ceil(wrappingSlack * widest / nameWidth());
    linesEach_ = static_cast<int>(std::min(linesWanted, std::floor(lines / static_cast<double>(rows_))));
    rowHeight_ = std::min(linesEach_ * metrics.lineSpacing() + 3, room.height() / static_cast<double>(rows_));
}

double ChartKey::nameWidth() const {
    return columnWidth_ - sampleRoom - gutter;
}

void ChartKey::paint(QPainter& painter, QPointF topLeft) const {
    const QFontMetricsF metrics(font_);
    painter.setFont(font_);
    const QStringList names = plot_.names();
    const QPointF halfSample(10, 0);
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Series* series = entries_[i];
        const std::size_t column = i / rows_;
        const std::size_t row = i % rows_;
        const QPointF corner = topLeft + QPointF(static_cast<double>(column) * columnWidth_,
                                                 static_cast<double>(row) * rowHeight_);
        const QPointF sample = corner + QPointF(halfSample.x(), metrics.height() / 2);
        painter.setPen(penFor(plot_, *series));
        painter.drawLine(sample - halfSample, sample + halfSample);
        if (series->colour) paintSymbol(painter, plot_, *series->colour, sample);

        painter.setPen(plot_.palette.color(QPalette::Text));
        QPointF baseline = corner + QPointF(sampleRoom, metrics.ascent());
        for (const QString& line : wrapped(qt(series->name), names, font_, nameWidth(), linesEach_)) {
            painter.drawText(baseline, line);
            baseline.ry() += metrics.lineSpacing();
        }
    }
}

} // namespace banditlab
