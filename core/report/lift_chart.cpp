#include "core/report/lift_chart.h"

#include <algorithm>

#include "core/numeric/interval.h"
#include "core/report/descriptions.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"

namespace banditlab {

Chart liftChart(const std::string& control, const std::vector<LiftRow>& rows) {
    const bool brief = control.size() <= 30;
    Chart chart{.title = "Lift against " + (brief ? mention(control) : "the control"),
                .caption = brief ? "" : control,
                .x = {{0, 0}, Unit::Relative},
                .valueUnit = Unit::Relative,
                .marks = {{0, ""}}};
    Interval& range = chart.x.range;
    double furthestMedian = 1;
    for (const auto& [name, colour, lift] : rows) {
        Series row{name, colour, Series::Style::Range};
        for (const double x : {lift.interval.low, lift.median, lift.interval.high})
            row.points.push_back({x, -static_cast<double>(chart.series.size()), 0, lift.median});
        chart.series.push_back(std::move(row));
        range = {std::min(range.low, lift.interval.low), std::max(range.high, lift.interval.high)};
        furthestMedian = std::max(furthestMedian, lift.median);
    }
    range.high = std::min(range.high, 4 * furthestMedian); // a control with little data has no useful upper end
    const double room = std::max(range.width() * 0.05, 1e-9);
    range = {range.low - room, range.high + room};
    fitRows(chart, "Variant");
    return chart;
}

} // namespace banditlab
