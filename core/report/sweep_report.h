#pragma once

#include "core/study/sweep.h"
#include "core/view/report.h"

namespace banditlab {

std::string describe(SweptSetting setting);
std::string sweepSentence(const Sweep& sweep);
Table sweepTable(const Sweep& sweep);
Chart sweepChart(const Sweep& sweep);

Report sweepReport(const Sweep& sweep, const Scenario& scenario, const std::string& branch);

} // namespace banditlab
