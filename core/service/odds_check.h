#pragma once

#include "core/analysis/split_check.h"
#include "core/service/journal.h"

namespace banditlab {

/// Whether users went to the variants as often as the odds in force said that they would.
SplitCheck checkOdds(const journal::Split& split);

} // namespace banditlab
