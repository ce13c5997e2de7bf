#pragma once

#include <array>

#include "core/numeric/interval.h"
#include "core/study/study.h"
#include "core/view/chart.h"

namespace banditlab {

enum class StudyChart { Regret, FinalRegret, BestShare, Decisions };

using StudyChartInfo = ChartInfo<StudyChart>;

extern const std::array<StudyChartInfo, 4> studyCharts;

/// The study must be a comparison.
Chart studyChart(StudyChart kind, const Study& study, const std::vector<std::string>& names,
                 std::optional<Interval> zoom = {});

/// Where nine in ten other runs lie, ready to draw. Its points are by users.
struct OtherRuns {
    std::int64_t runs = 0;
    std::vector<Point> regret;
    std::vector<std::vector<Point>> shares; ///< by variant id

    static OtherRuns of(const RunCurves& curves);
};

/// The line that climbs by 1 / total at each of the ascending values, up to `end`.
std::vector<Point> cumulativeShare(const std::vector<double>& values, double total, double end);

} // namespace banditlab
