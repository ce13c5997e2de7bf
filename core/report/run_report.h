#pragma once

#include "core/report/run_charts.h"
#include "core/view/report.h"

namespace banditlab {

/// The view needs a trace. The rival may be null.
Report runReport(const std::shared_ptr<const RunView>& view, const RunView* rival, const ChartOptions& options);

} // namespace banditlab
