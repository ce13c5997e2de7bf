#pragma once

#include <optional>

#include <QGraphicsScene>

#include "core/numeric/interval.h"
#include "ui/charts/plot.h"

class QCategoryAxis;
class QChart;

namespace banditlab {

/// Draws a Chart on screen. Qt Charts draws the axes and the grid. The data is drawn here, over them,
/// which is several times faster than its own series.
class ChartScene : public QGraphicsScene {
public:
    explicit ChartScene(QObject* parent = nullptr);

    void setChart(Chart chart);
    void setPage(QSizeF size, const QFont& font, const QPalette& palette);
    /// Leaves at least this much room for labels, to line up with another chart.
    void setLeastMargin(double pixels);
    void setCursor(std::optional<Cursor> cursor);
    const Plot& plot() const { return plot_; }
    std::optional<Cursor> cursor() const { return cursor_; }

protected:
    void drawForeground(QPainter* painter, const QRectF& exposed) override;

private:
    struct TickedAxis {
        QCategoryAxis* axis;
        std::vector<Tick> ticks;

        void show(Interval range, const std::vector<Tick>& wanted);
    };

    void layOut();

    Plot plot_;
    std::optional<Cursor> cursor_;
    double leastMargin_ = 0;
    QChart* frame_;
    TickedAxis x_;
    TickedAxis y_;
};

} // namespace banditlab
