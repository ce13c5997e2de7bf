#pragma once

#include "core/posterior/lift.h"
#include "core/view/chart.h"

namespace banditlab {

struct LiftRow {
    std::string name;
    std::size_t colour = 0;
    Lift lift;
};

Chart liftChart(const std::string& control, const std::vector<LiftRow>& rows);

} // namespace banditlab
