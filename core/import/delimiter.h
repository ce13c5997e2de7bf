#pragma once

#include <string_view>

#include "core/import/import_options.h"
#include "core/tables/rows.h"

namespace banditlab {

/// The comma, semicolon, tab or bar with which the start of a text reads best as a table.
char guessDelimiter(std::string_view start, const Sheet& sheet, const ImportOptions& options);

} // namespace banditlab
