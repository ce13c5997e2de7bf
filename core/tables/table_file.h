#pragma once

#include <QByteArray>

#include "core/tables/data_table.h"

// The bytes of a file that a spreadsheet opens.
namespace banditlab {

QByteArray csvFile(const DataTable& table);
/// Text is stored as text, never as a formula. Throws std::runtime_error.
QByteArray xlsxFile(const DataTable& table);

} // namespace banditlab
