#pragma once

#include "core/report/chart.h"
#include "core/stats/lift.h"

// Charts with a row for each variant.
namespace banditlab {

/// Rows count downwards from 0.
void fitRows(Chart& chart);

struct LiftRow {
    std::string name;
    std::size_t colour = 0;
    Lift lift;
};

Chart liftChart(const std::string& control, const std::vector<LiftRow>& rows);

} // namespace banditlab
