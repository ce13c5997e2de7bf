#pragma once

#include <array>

#include "core/analysis/findings.h"
#include "core/numeric/interval.h"
#include "core/view/chart.h"

namespace banditlab {

enum class AnalysisChart { Posteriors, Lift, ProbBest, RateOverTime, ShareOverTime, ProbBestOverTime };

struct AnalysisChartInfo : ChartInfo<AnalysisChart> {
    bool needsDates;
};

extern const std::array<AnalysisChartInfo, 6> analysisCharts;

/// Those over time need findings with a history.
Chart analysisChart(AnalysisChart kind, const Findings& findings, const Dataset& data,
                    std::optional<Interval> zoom = {});

} // namespace banditlab
