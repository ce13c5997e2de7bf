#pragma once

#include "core/import/import_totals.h"

namespace banditlab {

/// Makes one tally of several files'. A running test is often exported again and again, so where two files have
/// the same variant on the same date, it asks whether to add them up or keep the later. `periods` has the
/// period of each day's key, or is empty if the dates are not used.
void mergeFiles(Tally& tally, const std::vector<Dataset::Index>& periods, const Dataset& data,
                const ImportOptions& options, ImportTotals& totals);

} // namespace banditlab
