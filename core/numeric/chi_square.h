#pragma once

namespace banditlab {

/// The chance of a chi-square statistic at least this large.
double chiSquarePValue(double statistic, double freedom);

} // namespace banditlab
