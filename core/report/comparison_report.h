#pragma once

#include "core/study/compared.h"
#include "core/view/report.h"

namespace banditlab {

Report comparisonReport(const Compared& compared);

} // namespace banditlab
