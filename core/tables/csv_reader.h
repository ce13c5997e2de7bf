#pragma once

#include <functional>
#include <optional>

#include "core/base/input_error.h"
#include "core/base/progress.h"
#include "core/tables/rows.h"

class QIODevice;

namespace banditlab {

struct CsvDialect {
    std::optional<std::string> encoding; ///< UTF-8 if none is given; a byte-order mark overrules it
    std::function<char(std::string_view start)> findDelimiter;
};

/// The bytes are not text in the encoding that they were read with.
struct WrongEncoding : InputError {
    using InputError::InputError;
};

/// Streams delimited text. Throws InputError.
void readCsv(QIODevice& device, const Sheet& sheet, const CsvDialect& dialect, RowSink& sink,
             const Progress& progress);

} // namespace banditlab
