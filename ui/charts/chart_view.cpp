#include "ui/charts/chart_view.h"

#include <algorithm>
#include <cmath>

#include <QMouseEvent>
#include <QScrollBar>

#include "core/view/chart_data.h"
#include "core/view/value_text.h"
#include "ui/widgets/look.h"

namespace banditlab {

ChartView::ChartView() : scene_(new ChartScene(this)) {
    setScene(scene_);
    setFrameShape(NoFrame);
    setAlignment(Qt::AlignLeft | Qt::AlignTop);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    setFocusPolicy(Qt::StrongFocus);
    setAcceptDrops(false);
    viewport()->setMouseTracking(true);
}

void ChartView::setChart(Chart chart) {
    const Chart& shown = plot().chart;
    const bool same = shown.title == chart.title;
    chart.x.range = steadied(chart.x, same && shown.x.follows ? std::optional(shown.x.range) : std::nullopt);
    chart.y.range = steadied(chart.y, same ? std::optional(shown.y.range) : std::nullopt);
    setAccessibleName(qt(chart.title));
    setAccessibleDescription(qt(chartSummary(chart)));
    scene_->setChart(std::move(chart));
    if (hoverPixel_) hover(hoverPixel_); // the data has moved under the mouse
}

void ChartView::followCursor(std::optional<double> x) {
    if (!hoverPixel_) scene_->setCursor(x ? std::optional(Cursor{*x}) : std::nullopt);
}

void ChartView::hover(std::optional<double> pixel) {
    hoverPixel_ = pixel;
    const auto x = pixel ? std::optional(plot().valueAt(*pixel)) : std::nullopt;
    scene_->setCursor(x ? std::optional(Cursor{*x, true}) : std::nullopt);
    emit hovered(x);
}

void ChartView::requestRange(double low, double width) {
    const Interval bounds = plot().chart.x.bounds;
    if (width >= bounds.width()) {
        emit zoomed(std::nullopt);
        return;
    }
    low = std::max(bounds.low, std::min(low, bounds.high - width));
    emit zoomed(Interval{low, low + width});
}

void ChartView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    scene_->setPage(viewport()->size(), font(), QPalette());
}

void ChartView::wheelEvent(QWheelEvent* event) {
    // On a page that scrolls, the wheel is the page's, unless Ctrl is down.
    for (QWidget* outer = parentWidget(); outer != nullptr && !event->modifiers().testFlag(Qt::ControlModifier);
         outer = outer->parentWidget()) {
        if (const auto* page = qobject_cast<QAbstractScrollArea*>(outer);
            page && page->verticalScrollBar()->isVisible()) {
            event->ignore();
            return;
        }
    }
    if (event->angleDelta().y() != 0) zoom(event->angleDelta().y() / 120.0, event->position().x());
}

void ChartView::zoom(double notches, double pixel) {
    const Chart& chart = plot().chart;
    // A run's samples, and a double's digits, only go so fine.
    const double finest =
        chart.overTime ? std::max(chart.x.bounds.width() / 100, chart.x.unit == Unit::Count ? 5.0 : 0) : 1e-10;
    const double width = std::max(finest, chart.x.range.width() * std::pow(0.8, notches));
    const double pivot = plot().valueAt(pixel);
    requestRange(pivot - (pivot - chart.x.range.low) * width / chart.x.range.width(), width);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const QRectF& area = plot().area;
    const double pixel = hoverPixel_.value_or(area.center().x());
    const int key = event->key();
    if (key == Qt::Key_Left || key == Qt::Key_Right)
        hover(std::clamp(pixel + area.width() / (key == Qt::Key_Left ? -40 : 40), area.left(),
                         std::max(area.left(), area.right())));
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus)
        zoom(key == Qt::Key_Minus ? -1 : 1, pixel);
    else if (key == Qt::Key_0)
        emit zoomed(std::nullopt);
    else
        event->ignore();
}

void ChartView::focusInEvent(QFocusEvent* event) {
    // The read-out shows where the keyboard is.
    if (event->reason() == Qt::TabFocusReason || event->reason() == Qt::BacktabFocusReason)
        hover(plot().area.center().x());
}

void ChartView::focusOutEvent(QFocusEvent* /*event*/) {
    hover(std::nullopt);
}

void ChartView::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    if (event->type() == QEvent::PaletteChange) scene_->setPage(viewport()->size(), font(), QPalette());
}

void ChartView::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton) grabbed_ = plot().valueAt(event->position().x());
}

void ChartView::mouseMoveEvent(QMouseEvent* event) {
    const double pixel = event->position().x();
    if (!grabbed_) {
        hover(plot().area.adjusted(0, -20, 8, 0).contains(event->position()) ? std::optional(pixel)
                                                                             : std::nullopt);
        return;
    }
    hover(std::nullopt);
    viewport()->setCursor(Qt::ClosedHandCursor);
    const Interval range = plot().chart.x.range;
    requestRange(range.low + *grabbed_ - plot().valueAt(pixel), range.width());
}

void ChartView::mouseReleaseEvent(QMouseEvent* /*event*/) {
    grabbed_.reset();
    viewport()->unsetCursor();
}

void ChartView::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
    emit zoomed(std::nullopt);
}

void ChartView::leaveEvent(QEvent* /*event*/) {
    hover(std::nullopt);
}

} // namespace banditlab
