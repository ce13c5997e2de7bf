#pragma once

#include "core/report/report.h"
#include "core/splitter/running_test.h"
#include "core/stats/analysis.h"

namespace banditlab {

/// Whether users went to the variants as often as the odds in force said that they would.
SplitCheck checkSplit(const journal::Split& split);

/// Who leads; a winner only once the stop rule has fired, and the split is sound.
Headline testHeadline(const TestState& state);

Report testReport(const std::shared_ptr<const TestState>& state);

/// `analyze`'s JSON, and what docs/server.md adds to it.
Json resultsJson(const TestState& state);

} // namespace banditlab
