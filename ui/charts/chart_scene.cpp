#include "ui/charts/chart_scene.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QPainter>

#include "ui/widgets/look.h"

namespace banditlab {
namespace {

double widestLabel(const std::vector<Tick>& ticks, const QFontMetricsF& metrics) {
    double widest = 0;
    for (const Tick& tick : ticks) widest = std::max(widest, metrics.horizontalAdvance(qt(tick.label)));
    return widest;
}

} // namespace

ChartScene::ChartScene(QObject* parent)
    : QGraphicsScene(parent), frame_(new QChart), x_{new QCategoryAxis, {}}, y_{new QCategoryAxis, {}} {
    setItemIndexMethod(NoIndex);
    addItem(frame_);
    frame_->legend()->hide();
    frame_->setBackgroundVisible(false);
    frame_->setMargins({});
    frame_->layout()->setContentsMargins(0, 0, 0, 0);
    for (QCategoryAxis* axis : {x_.axis, y_.axis}) {
        axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        axis->setTruncateLabels(false);
        axis->setLineVisible(false);
        axis->setStartValue(-1);
    }
    x_.axis->setGridLineVisible(false);
    frame_->addAxis(x_.axis, Qt::AlignBottom);
    frame_->addAxis(y_.axis, Qt::AlignLeft);
}

// Qt Charts compares ranges loosely, and would ignore one between tiny rates, so they are scaled up.
void ChartScene::TickedAxis::show(Interval range, const std::vector<Tick>& wanted) {
    const double unit = std::pow(10.0, std::floor(std::log10(range.width())));
    std::vector<Tick> scaled = wanted;
    for (Tick& tick : scaled) tick.value /= unit;
    if (scaled != ticks) {
        for (const QString& label : axis->categoriesLabels()) axis->remove(label);
        axis->setStartValue(-1);
        for (const Tick& tick : scaled) axis->append(qt(tick.label).toHtmlEscaped(), tick.value);
        ticks = scaled;
    }
    axis->setVisible(!ticks.empty());
    // A tick on the very end of the range must not be lost to rounding.
    axis->setRange(range.low / unit - 1e-6, range.high / unit + 1e-6);
}

void ChartScene::setChart(Chart chart) {
    plot_.chart = std::move(chart);
    layOut();
}

void ChartScene::setPage(QSizeF size, const QFont& font, const QPalette& palette, Medium medium) {
    plot_.medium = medium;
    plot_.whole = {{}, size};
    plot_.font = font;
    plot_.palette = palette;
    setSceneRect(plot_.whole);
    frame_->setGeometry(plot_.whole);
    for (QCategoryAxis* axis : {x_.axis, y_.axis}) {
        axis->setLabelsFont(font);
        axis->setLabelsColor(palette.color(QPalette::PlaceholderText));
        axis->setGridLinePen(QPen(palette.color(QPalette::Midlight), 1));
    }
    layOut();
}

void ChartScene::paint(QPainter& painter) {
    frame_->layout()->activate(); // a view would have waited for the event loop to do this
    render(&painter, plot_.whole, plot_.whole);
}

void ChartScene::setLeastMargin(double pixels) {
    if (std::exchange(leastMargin_, pixels) != pixels) layOut();
}

void ChartScene::setCursor(std::optional<Cursor> cursor) {
    if (std::exchange(cursor_, cursor) != cursor) update();
}

void ChartScene::layOut() {
    const Chart& chart = plot_.chart;
    const QFontMetricsF metrics(plot_.font);
    const double line = std::ceil(metrics.height());
    QRectF area = plot_.whole.adjusted(0, line + 4, -std::ceil(std::max(leastMargin_, labelMargin(plot_))),
                                       -((plot_.isLow() || chart.x.title.empty() ? 1 : 2) * line + 6));
    if (area.height() < 1) return;
    const QRectF before = std::exchange(plot_.area, area); // the rows' type depends on the height

    const std::vector<Tick> yTicks =
        ticks(chart.y, std::clamp(static_cast<int>(area.height() / (1.5 * line)), 2, 6));
    area.setLeft(std::ceil(std::max({widestLabel(yTicks, metrics), rowNameMargin(plot_),
                                     metrics.horizontalAdvance(chart.y.unit == Unit::None ? "0%" : "100%")})) +
                 10);
    std::vector<Tick> xTicks;
    for (int most = std::clamp(static_cast<int>(area.width() / (4 * line)), 2, 10); most > 0; --most) {
        xTicks = ticks(chart.x, most);
        if (xTicks.size() < 2 || (xTicks[1].value - xTicks[0].value) / chart.x.range.width() * area.width() >
                                     widestLabel(xTicks, metrics) + line)
            break;
    }

    // One tick gives no scale, so a narrow axis gets its two outermost.
    if (const std::vector<Tick> fine = ticks(chart.x, 6); xTicks.size() < 2 && fine.size() >= 2)
        xTicks = {fine.front(), fine.back()};

    x_.show(chart.x.range, xTicks);
    y_.show(chart.y.range, yTicks);
    plot_.area = area;
    if (before != area) {
        frame_->setPlotArea(area);
        frame_->layout()->invalidate(); // or the axes stay where the last area was
    }
    update();
}

void ChartScene::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (plot_.area.isEmpty()) return;
    painter->save();
    painter->fillRect(QRectF(plot_.area.bottomLeft(), QSizeF(plot_.area.width(), 1)), plot_.palette.mid());
    paintSeries(*painter, plot_);
    if (plot_.onPaper()) paintSymbols(*painter, plot_);
    paintAnnotations(*painter, plot_);
    paintRows(*painter, plot_);
    paintLabels(*painter, plot_);
    if (cursor_) paintCursor(*painter, plot_, *cursor_);
    painter->restore();
}

} // namespace banditlab
