#include "core/view/chart_data.h"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "core/base/date_text.h"
#include "core/base/number_text.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

using Style = Series::Style;

/// A chart's figures, and the unit of each column.
struct Figures {
    DataTable table{{{}}};
    std::vector<Unit> units;

    void addColumn(const std::string& title, Unit unit) {
        table.lines.front().emplace_back(title);
        units.push_back(unit);
    }
};

bool inView(const Chart& chart, const Point& point) {
    return point.x >= chart.x.range.low && point.x <= chart.x.range.high;
}

Figures ofRows(const Chart& chart) {
    Figures figures;
    figures.addColumn(chart.y.title, Unit::None);
    figures.addColumn(chart.title, chart.valueUnit);
    const bool ranges = chart.series.front().style == Style::Range;
    for (const char* end : {"95% interval: low", "95% interval: high"})
        if (ranges) figures.addColumn(end, chart.valueUnit);
    for (const Series& row : chart.series) {
        auto& line = figures.table.lines.emplace_back(DataTable::Line{row.name, row.points.front().value});
        if (ranges) line.insert(line.end(), {row.points.front().x, row.points.back().x});
    }
    return figures;
}

// Each curve has points of its own, so they are listed one after another.
Figures ofCurves(const Chart& chart) {
    Figures figures;
    figures.addColumn("Name", Unit::None);
    figures.addColumn(chart.x.title, chart.x.unit);
    figures.addColumn(chart.y.title, Unit::Count);
    figures.addColumn(fmt::format(fmt::runtime(chart.readout), "this"), chart.valueUnit);
    for (const Series& curve : chart.series)
        for (const Point& point : curve.points)
            if (inView(chart, point) && point.y > 0)
                figures.table.lines.push_back({curve.name, point.x, point.y, point.value});
    return figures;
}

Figures ofLines(const Chart& chart) {
    Figures figures;
    figures.addColumn(chart.x.title.empty() ? "Date" : chart.x.title, chart.x.unit);
    std::map<double, DataTable::Line> lines;
    const auto addColumn = [&](const std::string& title, const Series& series, double Point::* figure) {
        figures.addColumn(title, chart.valueUnit);
        for (const Point& point : series.points) {
            if (!inView(chart, point)) continue;
            lines[point.x].resize(figures.units.size());
            lines[point.x].back() = point.*figure;
        }
    };
    for (const Series& series : chart.series)
        if (series.style != Style::Band) addColumn(series.name, series, &Point::value);
    for (const Series& band : chart.series) {
        if (band.style != Style::Band) continue;
        const auto owner = std::ranges::find_if(chart.series, [&](const Series& series) {
            return series.colour == band.colour && series.style == Style::Line;
        });
        const std::string name = owner != chart.series.end() ? owner->name + ", band" : "Band";
        addColumn(name + ": low", band, &Point::base);
        addColumn(name + ": high", band, &Point::y);
    }
    for (auto& [x, line] : lines) {
        const auto named = std::ranges::lower_bound(chart.x.labels, x, {}, &Tick::value);
        line.front() = named != chart.x.labels.end() ? DataTable::Value(portableLabel(named->label, x)) : x;
        line.resize(figures.units.size());
        figures.table.lines.push_back(std::move(line));
    }
    return figures;
}

Figures figuresOf(const Chart& chart) {
    if (std::ranges::any_of(chart.series, &Series::isRow)) return ofRows(chart);
    return std::ranges::count(chart.series, Style::Curve, &Series::style) > 0 ? ofCurves(chart)
                                                                              : ofLines(chart);
}

std::string cellText(const DataTable::Value& value, Unit unit) {
    if (const auto* number = std::get_if<double>(&value))
        return unit == Unit::Count ? plain(*number, 3) : valueText(*number, unit);
    return std::holds_alternative<std::string>(value) ? std::get<std::string>(value) : "";
}

} // namespace

DataTable chartData(const Chart& chart) {
    return figuresOf(chart).table;
}

Table chartTable(const Chart& chart) {
    const auto figures = std::make_shared<const Figures>(figuresOf(chart));
    Table table{{}, figures->table.lines.size() - 1};
    for (const DataTable::Value& title : figures->table.lines.front())
        table.columns.push_back({std::get<std::string>(title)});
    table.row = [figures](std::size_t index) {
        Table::Row row;
        std::ranges::transform(figures->table.lines[index + 1], figures->units, std::back_inserter(row.cells),
                               cellText);
        return row;
    };
    return table;
}

std::string chartSummary(const Chart& chart) {
    if (!chart.story.empty()) return chart.story;
    std::vector<std::string> parts;
    for (const Series& series : chart.series) {
        if (!series.labelled || series.points.empty()) continue;
        if (series.style == Style::Curve) {
            const Point peak = std::ranges::max(series.points, {}, &Point::y);
            parts.push_back(fmt::format("{} peaks at {}", series.name, valueText(peak.x, chart.x.unit)));
        } else if (series.isRow()) {
            parts.push_back(
                fmt::format("{} {}", series.name, valueText(series.points.front().value, chart.valueUnit)));
        } else if (const auto end = pointAt(series, std::min(series.points.back().x, chart.x.range.high))) {
            parts.push_back(fmt::format("{} ends at {}", series.name, valueText(end->value, chart.valueUnit)));
        }
    }
    if (parts.empty())
        return chart.notice.empty() ? chart.title : fmt::format("{}: {}", chart.title, chart.notice);
    return fmt::format("{}: {}.", chart.title, fmt::join(parts, "; "));
}

} // namespace banditlab
