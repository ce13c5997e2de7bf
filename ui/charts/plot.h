#pragma once

#include <cmath>

#include <QFont>
#include <QFontMetricsF>
#include <QPalette>
#include <QRectF>

#include "core/view/chart.h"
#include "ui/theme/colours.h"
#include "ui/widgets/short_names.h"

class QPainter;
class QPen;

namespace banditlab {

enum class Medium {
    Screen,      ///< drawn for speed; the read-out has whatever labels do not fit
    Paper,       ///< drawn for quality, with symbols that tell lines apart in grey
    PaperWithKey ///< the same, with the names left to a key
};

/// A chart laid out in pixels: what everything that draws on it needs.
struct Plot {
    Chart chart;
    QRectF whole;
    QRectF area; ///< inside the axes
    QFont font;
    QPalette palette;
    Medium medium = Medium::Screen;
    std::vector<Tick> xTicks;
    std::vector<Tick> yTicks;

    /// Finds the area and the ticks, with at least this much room for labels.
    void layOut(double leastMargin = 0);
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
    bool isLow() const {
        constexpr int leastLines = 14;
        return !onPaper() && whole.height() < leastLines * QFontMetricsF(font).height();
    }
    bool onPaper() const { return medium != Medium::Screen; }
    QColor colourOf(const Series& series) const { return variantColour(series.colour, palette); }
    QStringList names() const {
        QStringList all;
        for (const Series& series : chart.series)
            if (series.labelled) all << QString::fromStdString(series.name);
        return all;
    }
    bool shows(double value) const { return value >= chart.x.range.low && value <= chart.x.range.high; }
};

/// A thin line is sharp only down the middle of a pixel.
inline double middleOfPixel(double place) {
    return std::floor(place) + 0.5;
}

/// The grid and the ticks, for an export. On screen Qt Charts draws them, but it works only on the window's
/// thread.
void paintAxes(QPainter& painter, const Plot& plot);
/// All but those and the cursor.
void paintData(QPainter& painter, const Plot& plot);

QPen penFor(const Plot& plot, const Series& series);
void paintSeries(QPainter& painter, const Plot& plot);
/// A shape for each colour, at intervals along its lines.
void paintSymbols(QPainter& painter, const Plot& plot);
void paintSymbol(QPainter& painter, const Plot& plot, std::size_t colour, QPointF centre);
/// Bars and ranges, each with its name and its value.
void paintRows(QPainter& painter, const Plot& plot);
/// The room that their names need, left of the axes.
double rowNameMargin(const Plot& plot);
/// Marks, pins, the threshold, the notice and the axis title.
void paintAnnotations(QPainter& painter, const Plot& plot);
/// The series' names, at their ends or their peaks.
void paintLabels(QPainter& painter, const Plot& plot);
/// Whether every series that wants a label gets one, with its whole name.
bool labelsFit(const Plot& plot);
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
