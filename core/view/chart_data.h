#pragma once

#include "core/tables/data_table.h"
#include "core/view/chart.h"
#include "core/view/table.h"

// A chart for those who do not look at it: spreadsheets and screen readers.
namespace banditlab {

/// The points in view, with shares from 0 to 1.
DataTable chartData(const Chart& chart);
/// The same, as people read numbers.
Table chartTable(const Chart& chart);
/// Where each line ends, each curve peaks or each bar reaches.
std::string chartSummary(const Chart& chart);

} // namespace banditlab
