#pragma once

#include "core/analysis/findings.h"
#include "core/view/report.h"

namespace banditlab {

Report analysisReport(const Findings& findings, const Dataset& data);

} // namespace banditlab
