#pragma once

#include "ui/charts/plot.h"

namespace banditlab {

/// The series' names in columns under a chart, for when they do not fit on it.
class ChartKey {
public:
    /// It takes no more than `room`, and shortens names only if it must.
    ChartKey(const Plot& plot, QSizeF room);

    double height() const { return static_cast<double>(rows_) * rowHeight_; }
    void paint(QPainter& painter, QPointF topLeft) const;

private:
    double nameWidth() const;

    const Plot& plot_;
    QFont font_;
    std::vector<const Series*> entries_;
    std::size_t rows_ = 0;
    int linesEach_ = 1;
    double columnWidth_ = 0;
    double rowHeight_ = 0;
};

} // namespace banditlab
