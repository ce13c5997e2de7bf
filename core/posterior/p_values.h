#pragma once

#include <span>

#include "core/posterior/beta.h"

// Pearson's tests, with no continuity correction.
namespace banditlab {

/// The p-value of "all rates are equal", among the variants that had visitors. 1 where nothing can differ.
double equalRatesPValue(std::span<const Counts> counts);

/// The p-value of "visitors were split in proportion to these weights", which are not all 0.
double splitPValue(std::span<const Counts> counts, std::span<const double> weights);

} // namespace banditlab
