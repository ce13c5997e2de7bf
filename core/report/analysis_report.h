#pragma once

#include "core/report/phrases.h"
#include "core/report/table.h"
#include "core/stats/findings.h"

// Findings in sentences and tables. The findings must outlive the tables.
namespace banditlab {

Headline verdict(const Findings& findings);
Headline splitMismatch();
/// The split that Thompson sampling would use now.
std::string nextStep(const Analysis& analysis);

/// More than a dozen variants are listed from the likeliest to be best, those with too little data last.
Table analysisTable(const Findings& findings);
Table segmentTable(const Findings& findings, const Dataset& data);

/// Up to `most` variants, in their own order: the control, the leaders, and then those with most visitors.
std::vector<std::size_t> variantsThatMatter(const Analysis& analysis, std::size_t most);

/// Its place among those that are charted, so that no two of them share a colour. None if it is not.
std::optional<std::size_t> colourOf(const std::vector<std::size_t>& charted, std::size_t variant);

} // namespace banditlab
