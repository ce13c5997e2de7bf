#pragma once

#include <array>
#include <map>

#include "core/numeric/interval.h"
#include "core/report/study_charts.h"
#include "core/sim/run_view.h"

namespace banditlab {

enum class RunChart { Cumulative, Rolling, Posteriors, ProbBest, Regret, Estimate, Lift, SampleSize, Pending };

struct RunChartInfo : ChartInfo<RunChart> {
    const char* caption; ///< for a menu
};

extern const std::array<RunChartInfo, 9> runCharts;

enum class TimeAxis { Users, Days };

struct ChartOptions {
    TimeAxis timeAxis = TimeAxis::Users;
    UserCount rollingWindow = 1'000;
    bool hideTrueRates = false;
    std::optional<Interval> timeZoom; ///< in the time axis's unit
    std::optional<Interval> rateZoom;
    std::string rivalName;
    const OtherRuns* others = nullptr; ///< drawn as a band, if given
};

/// Successive frames ask for nearly the same intervals, and each takes several microseconds.
class IntervalCache {
public:
    Interval operator()(Beta posterior);

private:
    std::map<std::pair<double, double>, Interval> known_;
};

/// The view needs a trace. The rival, which may be null, is drawn dashed from where it differs.
Chart runChart(RunChart kind, const RunView& view, const RunView* rival, ChartOptions options,
               IntervalCache& intervals);

} // namespace banditlab
