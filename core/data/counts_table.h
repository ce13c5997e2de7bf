#pragma once

#include "core/base/data_table.h"
#include "core/stats/dataset.h"

namespace banditlab {

/// A row for each variant, period and segment, in a form that the importer reads back as it was.
DataTable countsTable(const Dataset& data);

} // namespace banditlab
