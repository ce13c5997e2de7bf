#pragma once

#include <cstddef>

namespace banditlab {

/// The visitors that each variant needs for a chi-square test at the 5% level to find, with this power, that
/// one variant converts at `better` where the others do at `base`.
double classicalSampleSize(double base, double better, std::size_t variants, double power);

} // namespace banditlab
