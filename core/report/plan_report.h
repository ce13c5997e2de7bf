#pragma once

#include "core/report/descriptions.h"
#include "core/study/plan.h"
#include "core/view/chart.h"
#include "core/view/report.h"
#include "core/view/sentences.h"
#include "core/view/table.h"

namespace banditlab {

/// "lift", or "fall" where lower is better.
const char* liftWord(const Plan& plan);

Headline planHeadline(const Plan& plan);
/// How the designs were run and judged.
std::string planCaption(const Plan& plan);
Table planTable(const Plan& plan);
Chart planChart(const Plan& plan);

Report planReport(const Plan& plan);

} // namespace banditlab
