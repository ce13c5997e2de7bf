#pragma once

#include <QFont>
#include <QFontMetricsF>
#include <QPalette>
#include <QRectF>

#include "core/report/chart.h"

class QPainter;

namespace banditlab {

/// A chart laid out in pixels: what everything that draws on it needs.
struct Plot {
    Chart chart;
    QRectF whole;
    QRectF area; ///< inside the axes
    QFont font;
    QPalette palette;

    double x(double value) const {
        return area.left() + (value - chart.x.range.low) / chart.x.range.width() * area.width();
    }
    double y(double value) const {
        return area.bottom() - (value - chart.y.range.low) / chart.y.range.width() * area.height();
    }
    double valueAt(double pixel) const {
        return chart.x.range.low + (pixel - area.left()) / area.width() * chart.x.range.width();
    }
    /// Too low to give the axis title a line of its own.
    bool isLow() const { return whole.height() < 14 * QFontMetricsF(font).height(); }
    bool shows(double value) const { return value >= chart.x.range.low && value <= chart.x.range.high; }
};

void paintSeries(QPainter& painter, const Plot& plot);
/// Bars and ranges, each with its name and its value.
void paintRows(QPainter& painter, const Plot& plot);
/// The room that their names need, left of the axes.
double rowNameMargin(const Plot& plot);
/// Marks, pins, the threshold, the notice and the axis title.
void paintAnnotations(QPainter& painter, const Plot& plot);
/// The series' names, at their ends or their peaks.
void paintLabels(QPainter& painter, const Plot& plot);
/// The room that labels at line ends need, right of the axes.
double labelMargin(const Plot& plot);

struct Cursor {
    double x = 0;
    bool readout = false; ///< false on the charts that only follow another's cursor

    bool operator==(const Cursor&) const = default;
};

struct Readout {
    struct Line {
        const Series* series;
        Point point;
    };

    double x = 0; ///< over time, that of the nearest sample
    QString heading;
    std::vector<Line> lines;
};

Readout readoutAt(const Chart& chart, double x);
void paintCursor(QPainter& painter, const Plot& plot, Cursor cursor);

} // namespace banditlab
