#pragma once

#include "core/import/tally.h"

namespace banditlab {

/// Makes one variant of names that differ only in letter case, unless the table shows them to be two: that is,
/// it has counts for both on one day and in one segment. Notes what it did, and any other near misses.
void mergeSpellings(std::vector<std::string>& names, Tally& tally, std::optional<bool> ignoreCase,
                    std::vector<std::string>& notes);

} // namespace banditlab
