#pragma once

#include <span>

#include "core/posterior/metric.h"

// Chi-square tests, with no continuity correction.
namespace banditlab {

/// The p-value of "all means are equal", among the variants that had users. 1 where nothing can differ. For a
/// rate it is Pearson's test. The variances of amounts may differ, so theirs is Cochran's Q.
double equalMeansPValue(std::span<const Totals> variants, MetricKind kind = MetricKind::Rate);

/// The p-value of "users were split in proportion to these weights", which are not all 0.
double splitPValue(std::span<const double> users, std::span<const double> weights);

} // namespace banditlab
