#pragma once

#include "core/study/comparison_results.h"
#include "core/view/report.h"

namespace banditlab {

Report comparisonReport(const ComparisonResults& compared);

} // namespace banditlab
