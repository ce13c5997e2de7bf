#include "ui/charts/chart_view.h"

#include <algorithm>
#include <cmath>

#include <QMouseEvent>
#include <QScrollBar>

#include "core/view/chart_data.h"
#include "core/view/value_text.h"
#include "ui/widgets/literal_text.h"

namespace banditlab {
namespace {

bool isOnScrollingPage(const QWidget& widget) {
    for (const QWidget* outer = widget.parentWidget(); outer != nullptr; outer = outer->parentWidget()) {
        const auto* page = qobject_cast<const QAbstractScrollArea*>(outer);
        if (page != nullptr && page->verticalScrollBar()->isVisible()) return true;
    }
    return false;
}

// A run's samples, and a double's digits, only go so fine.
double narrowestRange(const Chart& chart) {
    constexpr double narrowestRates = 1e-10;
    constexpr double mostMagnification = 100;
    constexpr double fewestCounted = 5;
    if (!chart.overTime) return narrowestRates;
    return std::max(chart.x.bounds.width() / mostMagnification,
                    chart.x.unit == Unit::Count ? fewestCounted : 0);
}

} // namespace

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
    scene_->setCursor(x ? std::optional(Cursor{.x = *x, .readout = true}) : std::nullopt);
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
    if (!event->modifiers().testFlag(Qt::ControlModifier) && isOnScrollingPage(*this)) {
        event->ignore();
        return;
    }
    const double notches = event->angleDelta().y() / static_cast<double>(QWheelEvent::DefaultDeltasPerStep);
    if (notches != 0) zoom(notches, event->position().x());
}

void ChartView::zoom(double notches, double pixel) {
    constexpr double keptPerNotch = 0.8;
    const Chart& chart = plot().chart;
    const double width =
        std::max(narrowestRange(chart), chart.x.range.width() * std::pow(keptPerNotch, notches));
    const double pivot = plot().valueAt(pixel);
    requestRange(pivot - (pivot - chart.x.range.low) * width / chart.x.range.width(), width);
}

void ChartView::keyPressEvent(QKeyEvent* event) {
    const QRectF& area = plot().area;
    const double pixel = hoverPixel_.value_or(area.center().x());
    const auto moveCursor = [&](double by) {
        hover(std::clamp(pixel + by, area.left(), std::max(area.left(), area.right())));
    };
    constexpr int pressesAcross = 40;
    switch (event->key()) {
    case Qt::Key_Left:
        return moveCursor(-area.width() / pressesAcross);
    case Qt::Key_Right:
        return moveCursor(area.width() / pressesAcross);
    case Qt::Key_Plus:
    case Qt::Key_Equal:
        return zoom(1, pixel);
    case Qt::Key_Minus:
        return zoom(-1, pixel);
    case Qt::Key_0:
        return emit zoomed(std::nullopt);
    default:
        event->ignore();
    }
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
        const QRectF hoverArea = plot().area.adjusted(0, -20, 8, 0);
        hover(hoverArea.contains(event->position()) ? std::optional(pixel) : std::nullopt);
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
