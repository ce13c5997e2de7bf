#pragma once

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "core/numeric/interval.h"
#include "core/view/value_text.h"

// A chart as plain data. All text is literal, never markup.
namespace banditlab {

struct Tick {
    double value = 0;
    std::string label;

    bool operator==(const Tick&) const = default;
};

struct Axis {
    Interval range{0, 1};
    Unit unit = Unit::Count;
    std::string title;     ///< that of y only heads the chart's data
    Interval bounds{0, 1}; ///< how far zooming out, or making room, may go
    bool follows = false;  ///< the range hugs the data, so a live chart should move it only in steps

    std::vector<Tick> labels; ///< if any, ticks are picked from these, by ascending value

    /// Whether it holds the values of a metric, on which charts share one zoom.
    bool showsMetric() const { return unit == Unit::Rate || unit == Unit::Amount; }
    bool operator==(const Axis&) const = default;
};

/// An axis whose range hugs the data.
inline Axis followingAxis(Interval range, Unit unit, Interval bounds, std::string title = {}) {
    return {.range = range, .unit = unit, .title = std::move(title), .bounds = bounds, .follows = true};
}

struct Point {
    double x = 0;
    double y = 0;
    double base = 0;  ///< the other edge of a fill
    double value = 0; ///< what a read-out shows here

    bool operator==(const Point&) const = default;
};

struct Series {
    enum class Style {
        Line,
        Dashed, ///< the same thing in another branch
        Dotted, ///< a truth or a yardstick
        Area,   ///< solid, from base to y
        Band,   ///< faint, from base to y
        Curve,  ///< a line over a faint fill, labelled at its peak
        Bar,    ///< a row of its own, at its one point's y, from 0 to x
        Range   ///< a row of its own: three points, of which the middle one is marked
    };

    std::string name;                  ///< for the read-out; empty to be left out of it
    std::optional<std::size_t> colour; ///< a place in the palette; none for grey
    Style style = Style::Line;
    std::vector<Point> points; ///< by ascending x
    bool labelled = true;

    bool isRow() const { return style == Style::Bar || style == Style::Range; }
    bool operator==(const Series&) const = default;
};

struct Chart {
    /// Something that happened at x.
    struct Mark {
        double x = 0;
        std::string label;

        bool operator==(const Mark&) const = default;
    };
    /// A true value, on the x axis.
    struct Pin {
        double x = 0;
        std::size_t colour = 0;

        bool operator==(const Pin&) const = default;
    };

    /// A value drawn from a curve, on its way down from it.
    struct Draw {
        double x = 0;
        double y = 0;
        double curveY = 0;
        std::size_t colour = 0;
        bool wins = false;

        bool operator==(const Draw&) const = default;
    };

    std::string title;
    std::string caption; ///< a few words beside the title
    std::string notice;  ///< shown in the plot when there is nothing to draw
    Axis x;
    Axis y;
    Unit valueUnit = Unit::Count;
    std::string readout = "{}"; ///< the read-out's heading, with {} for x
    bool overTime = true;       ///< whether x is the run's time, which all such charts share
    std::vector<Series> series; ///< drawn in order
    std::vector<Mark> marks;    ///< by ascending x
    std::vector<Pin> pins;
    std::vector<Draw> draws;
    std::string story;           ///< a line above the plot that says what is happening
    std::optional<double> level; ///< a threshold on the y axis
    std::string_view name;       ///< for a file, and the command line
    std::string help;            ///< what it shows, in two plain sentences

    bool operator==(const Chart&) const = default;
};

/// One kind of chart that a page can show.
template <class Kind>
struct ChartInfo {
    Kind kind;
    const char* name;
    const char* help;

    Chart named(Chart chart) const {
        chart.name = name;
        chart.help = help;
        return chart;
    }
};

void addCaption(Chart& chart, const std::string& more);
/// Round values in the axis's range, with at most `most` steps between its ends.
std::vector<Tick> ticks(const Axis& axis, int most);

/// A place on the axis. A metric's value has enough digits to change as the cursor moves, at any zoom.
std::string cursorText(const Axis& axis, double value);

/// The smallest of 1, 2 and 5 times a power of ten that is at least `size`.
double roundUp(double size);

/// For a chart with a row for each series, counting downwards from 0. The title heads their names in its data.
void fitRows(Chart& chart, const std::string& title);

/// Turns lines over the same x into areas, each on top of the one before.
void stack(std::vector<Series>& series);

/// Keeps the range that is on screen while the axis's own still fills enough of it.
Interval steadied(const Axis& axis, std::optional<Interval> shown);

/// Between two points the value is interpolated. None outside the series.
std::optional<Point> pointAt(const Series& series, double x);

} // namespace banditlab
