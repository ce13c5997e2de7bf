#pragma once

#include "core/analysis/dataset.h"
#include "core/tables/data_table.h"

namespace banditlab {

/// A row for each variant, period and segment, in a form that the importer reads back as it was.
DataTable countsTable(const Dataset& data);

} // namespace banditlab
