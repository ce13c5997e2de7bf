#pragma once

#include "core/report/phrases.h"
#include "core/report/table.h"
#include "core/stats/analysis.h"

namespace banditlab {

Headline verdict(const Analysis& analysis);
/// Whatever a reader should know before trusting the verdict.
std::vector<std::string> notes(const Analysis& analysis);
/// The analysis must outlive the table.
Table analysisTable(const Analysis& analysis);

} // namespace banditlab
