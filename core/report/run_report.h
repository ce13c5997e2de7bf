#pragma once

#include "core/report/run_charts.h"
#include "core/view/report.h"

// The view needs a trace. The rival may be null.
namespace banditlab {

/// The checks, the table and the charts, which a simulated run and a real test share.
Report runEvidence(const std::shared_ptr<const RunView>& view, const RunView* rival,
                   const ChartOptions& options);

/// For a simulated run.
Report runReport(const std::shared_ptr<const RunView>& view, const RunView* rival, const ChartOptions& options);

} // namespace banditlab
