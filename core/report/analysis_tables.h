#pragma once

#include "core/analysis/findings.h"
#include "core/view/table.h"

// Findings in tables. The findings must outlive them.
namespace banditlab {

/// More than a dozen variants are listed from the likeliest to be best, those with too little data last.
Table analysisTable(const Findings& findings);
Table segmentTable(const Findings& findings, const Dataset& data);

} // namespace banditlab
