#include "core/view/chart.h"

#include <algorithm>
#include <cmath>

#include "core/base/number_text.h"

namespace banditlab {
namespace {

double tickStep(const Axis& axis, int most) {
    const double least = axis.range.width() / std::max(most, 1);
    const double round = roundUp(least);
    switch (axis.unit) {
    case Unit::Count:
        return std::max(1.0, round);
    case Unit::Days: {
        constexpr double week = 7; // steps of one, two or four weeks read better than of 5, 10 or 20 days
        if (least <= 2 || least > 4 * week) return round;
        return week * std::exp2(std::max(0.0, std::ceil(std::log2(least / week))));
    }
    case Unit::Amount:
        return round;
    default:
        constexpr double quarter = 0.25;
        return axis.range == Interval{0, 1} && least <= quarter ? quarter : round;
    }
}

std::string tickText(const Axis& axis, double value, double step) {
    constexpr int allDigits = 12;
    if (axis.unit == Unit::Count) {
        const bool fewDigitsDiffer = step >= 500 && step * 100 >= axis.range.high;
        return fewDigitsDiffer ? compact(value) : grouped(value);
    }
    if (axis.unit == Unit::Days || axis.unit == Unit::Amount) return plain(value, allDigits);
    return (axis.unit == Unit::Relative && value > 0 ? "+" : "") + plain(100 * value, allDigits) + "%";
}

} // namespace

void addCaption(Chart& chart, const std::string& more) {
    chart.caption += (chart.caption.empty() ? "" : ". ") + more;
}

std::string cursorText(const Axis& axis, double value) {
    const double step = axis.range.width() / 100;
    if (axis.unit == Unit::Rate) return percent(value, percentDecimals(step));
    return axis.unit == Unit::Amount ? grouped(value, decimalsToShow(step)) : valueText(value, axis.unit);
}

double roundUp(double size) {
    const double power = std::pow(10.0, std::floor(std::log10(size)));
    for (const double digit : {1, 2, 5})
        if (digit * power >= size * (1 - 1e-9)) return digit * power;
    return 10 * power;
}

std::vector<Tick> ticks(const Axis& axis, int most) {
    std::vector<Tick> result;
    if (axis.unit == Unit::None || !(axis.range.width() > 0)) return result;
    if (!axis.labels.empty()) {
        for (const Tick& tick : axis.labels) {
            const double from =
                result.empty() ? axis.range.low : result.back().value + axis.range.width() / most * (1 - 1e-9);
            if (tick.value >= from && tick.value <= axis.range.high) result.push_back(tick);
        }
        return result;
    }
    const double step = tickStep(axis, most);
    const double first = std::ceil(axis.range.low / step - 1e-9);
    for (int i = 0; i <= most && (first + i) * step <= axis.range.high + step * 1e-9; ++i) {
        const double value = (first + i) * step;
        result.push_back({value, tickText(axis, value, step)});
    }
    return result;
}

void fitRows(Chart& chart, const std::string& title) {
    chart.y = {{0.5 - std::max(1.0, static_cast<double>(chart.series.size())), 0.5}, Unit::None, title};
    chart.overTime = false;
    chart.x.bounds = chart.x.range;
}

void stack(std::vector<Series>& series) {
    for (std::size_t i = 0; i < series.size(); ++i) {
        series[i].style = Series::Style::Area;
        for (std::size_t j = 0; i > 0 && j < series[i].points.size(); ++j) {
            series[i].points[j].base = series[i - 1].points[j].y;
            series[i].points[j].y += series[i].points[j].base;
        }
    }
}

Interval steadied(const Axis& axis, std::optional<Interval> shown) {
    if (!axis.follows) return axis.range;
    const auto [low, high] = axis.range;
    constexpr double leastFilled = 0.55;
    constexpr double roomToGrow = 0.12; // on each side
    if (shown && shown->low <= low && high <= shown->high && axis.range.width() > leastFilled * shown->width())
        return *shown;
    const double room = roomToGrow * axis.range.width();
    return {std::max(axis.bounds.low, low - room), std::min(axis.bounds.high, high + room)};
}

std::optional<Point> pointAt(const Series& series, double x) {
    const auto after = std::ranges::lower_bound(series.points, x, {}, &Point::x);
    if (after == series.points.end()) return std::nullopt;
    if (after->x == x) return *after;
    if (after == series.points.begin()) return std::nullopt;
    const Point& before = *std::prev(after);
    const double part = (x - before.x) / (after->x - before.x);
    return Point{x, std::lerp(before.y, after->y, part), std::lerp(before.base, after->base, part),
                 std::lerp(before.value, after->value, part)};
}

} // namespace banditlab
