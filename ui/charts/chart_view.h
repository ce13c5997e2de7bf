#pragma once

#include <QGraphicsView>

#include "core/numeric/interval.h"
#include "ui/charts/chart_scene.h"

namespace banditlab {

/// A chart on screen. It reports hovering, zooming and panning; its owner decides which charts follow.
class ChartView : public QGraphicsView {
    Q_OBJECT

public:
    ChartView();

    void setChart(Chart chart);
    const Plot& plot() const { return scene_->plot(); }
    void setLeastMargin(double pixels) { scene_->setLeastMargin(pixels); }
    /// Shows another chart's cursor, unless the mouse is on this one.
    void followCursor(std::optional<double> x);
    std::optional<Cursor> shownCursor() const { return scene_->cursor(); }
    QSize sizeHint() const override { return {320, 160}; }
    QSize minimumSizeHint() const override { return {240, 110}; }

signals:
    void hovered(std::optional<double> x);
    /// None asks for the whole range again.
    void zoomed(std::optional<banditlab::Interval> range);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void changeEvent(QEvent* event) override;

private:
    void hover(std::optional<double> pixel);
    void zoom(double notches, double pixel);
    void requestRange(double low, double width);

    ChartScene* scene_;
    std::optional<double> hoverPixel_;
    std::optional<double> grabbed_; ///< the value under the mouse while panning
};

} // namespace banditlab
