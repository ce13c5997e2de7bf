#pragma once

#include "core/report/chart.h"
#include "core/report/phrases.h"
#include "core/report/table.h"
#include "core/study/plan.h"
#include "core/study/sweep.h"

namespace banditlab {

/// "lift", or "fall" where lower is better.
const char* liftWord(const Plan& plan);

Headline planHeadline(const Plan& plan);
/// How the designs were run and judged.
std::string planCaption(const Plan& plan);
Table planTable(const Plan& plan);
Chart planChart(const Plan& plan);

std::string describe(SweptSetting setting);
std::string sweepSentence(const Sweep& sweep);
Table sweepTable(const Sweep& sweep);
Chart sweepChart(const Sweep& sweep);

} // namespace banditlab
