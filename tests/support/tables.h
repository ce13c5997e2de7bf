#pragma once

#include <map>

#include "core/import/importer.h"

namespace banditlab {

/// Options as on the command line, less the dashes: "variant Group; blank skip".
ImportOptions importOptions(const QString& text);
Imported importText(const QByteArray& text, const QString& options = {});

/// "A=10/100 B=15/100".
QString totalsText(const Dataset& data);

void writeZip(const QString& path, const std::map<std::string, std::string>& parts);

struct TestSheet {
    std::string name;
    std::string rows; ///< the XML inside sheetData
    std::string attributes;
    std::string after; ///< the XML that follows sheetData
};

/// `strings` is the XML inside the table of shared strings, and `settings` what follows the list of sheets.
void writeWorkbook(const QString& path, const std::vector<TestSheet>& sheets, const std::string& strings = {},
                   const std::string& settings = {});
/// Rows of XML from lines with commas between their cells, with inline text and no references.
std::string sheetRows(const QString& lines);

} // namespace banditlab
