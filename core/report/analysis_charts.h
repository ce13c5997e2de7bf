#pragma once

#include <array>

#include "core/report/chart.h"
#include "core/stats/findings.h"

namespace banditlab {

enum class AnalysisChart { Posterior, Lift, ProbBest, RateOverTime, ShareOverTime, ProbBestOverTime };

struct AnalysisChartInfo {
    AnalysisChart kind;
    bool needsDates;
    const char* help;
};

extern const std::array<AnalysisChartInfo, 6> analysisCharts;

/// Those over time need findings with a history.
Chart analysisChart(AnalysisChart kind, const Findings& findings, const Dataset& data,
                    std::optional<Interval> zoom = {});

} // namespace banditlab
