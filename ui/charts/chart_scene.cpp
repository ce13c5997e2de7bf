#include "ui/charts/chart_scene.h"

#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QPainter>

#include "ui/widgets/literal_text.h"

namespace banditlab {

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
    constexpr double slack = 1e-6;
    axis->setRange(range.low / unit - slack, range.high / unit + slack);
}

void ChartScene::setChart(Chart chart) {
    plot_.chart = std::move(chart);
    layOut();
}

void ChartScene::setPage(QSizeF size, const QFont& font, const QPalette& palette) {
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

void ChartScene::setLeastMargin(double pixels) {
    if (std::exchange(leastMargin_, pixels) != pixels) layOut();
}

void ChartScene::setCursor(std::optional<Cursor> cursor) {
    if (std::exchange(cursor_, cursor) != cursor) update();
}

void ChartScene::layOut() {
    const QRectF before = plot_.area;
    plot_.layOut(leastMargin_);
    if (plot_.area.isEmpty()) return;
    x_.show(plot_.chart.x.range, plot_.xTicks);
    y_.show(plot_.chart.y.range, plot_.yTicks);
    if (before != plot_.area) {
        frame_->setPlotArea(plot_.area);
        frame_->layout()->invalidate(); // or the axes stay where the last area was
    }
    update();
}

void ChartScene::drawForeground(QPainter* painter, const QRectF& /*exposed*/) {
    if (plot_.area.isEmpty()) return;
    painter->save();
    paintData(*painter, plot_);
    if (cursor_) paintCursor(*painter, plot_, *cursor_);
    painter->restore();
}

} // namespace banditlab
