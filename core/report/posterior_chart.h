#pragma once

#include "core/numeric/interval.h"
#include "core/posterior/metric.h"
#include "core/view/chart.h"

namespace banditlab {

struct PosteriorCurve {
    std::string name;
    std::optional<std::size_t> colour;
    Posterior posterior;
    Series::Style style = Series::Style::Curve;
};

/// Densities side by side. Its range takes in the pins; the read-out gives each value's chance to be higher.
Chart posteriorChart(const Metric& metric, const std::vector<PosteriorCurve>& curves,
                     std::vector<Chart::Pin> pins, std::optional<Interval> zoom);

} // namespace banditlab
