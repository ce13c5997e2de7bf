#pragma once

#include "core/base/progress.h"
#include "core/data/import_options.h"
#include "core/data/rows.h"

class QIODevice;

namespace banditlab {

/// Streams text with commas, semicolons, tabs or bars between its cells. Throws InputError.
void readCsv(QIODevice& device, const Sheet& sheet, const ImportOptions& options, RowSink& sink,
             const Progress& progress);

} // namespace banditlab
