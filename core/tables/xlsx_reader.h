#pragma once

#include "core/base/progress.h"
#include "core/tables/rows.h"

class QString;

namespace banditlab {

/// Streams the stored values of each sheet of an Excel workbook. Throws InputError.
void readXlsx(const QString& path, const std::string& title, RowSink& sink, const Progress& progress);

} // namespace banditlab
