#include "core/tables/unsupported_formats.h"

#include <array>

#include <fmt/format.h>

#include <QRegularExpression>

#include "core/base/input_error.h"

namespace banditlab {
namespace {

struct Format {
    const char* pattern; ///< of the first bytes
    const char* name;
    const char* remedy;
};

constexpr auto unpack = "unpack it, and give the table that is inside";
constexpr auto exportAsCsv = "export the table as CSV from the program that made it";

constexpr auto formats = std::to_array<Format>({
    {R"(\xd0\xcf\x11\xe0)", "an old or password-protected Excel file",
     "save it as XLSX with no password, or as CSV"},
    {R"(PAR1[\x00-\x1f])", "a Parquet file",
     "save it as CSV, for example with read_parquet and to_csv in pandas"},
    {R"(ARROW1\x00|FEA1\x00)", "an Arrow or Feather file",
     "save it as CSV, for example with read_feather and to_csv in pandas"},
    {R"(Obj\x01)", "an Avro file", exportAsCsv},
    {R"(SQLite format 3\x00)", "an SQLite database", exportAsCsv},
    {R"(\$FL[23]@)", "an SPSS file", exportAsCsv},
    {R"(<stata_dta>)", "a Stata file", exportAsCsv},
    {R"(\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|Rar!\x1a)", "a compressed file", unpack},
    {R"(%PDF-)", "a PDF file", exportAsCsv},
    {R"(\x89PNG|\xff\xd8\xff|GIF8[79]a)", "a picture", exportAsCsv},
    {R"((\xef\xbb\xbf)?\s*(\{\s*"|\[\s*(\{|\[\s*["\d])))", "a JSON file",
     "save it as CSV, for example with read_json and to_csv in pandas"},
    {R"((\xef\xbb\xbf)?\s*<(?i:\?xml|!doctype|html|table))", "a web page or an XML file",
     "open it in a spreadsheet, and save it as XLSX or CSV"},
});

} // namespace

void refuseUnsupportedFormats(std::string_view start, const std::string& title) {
    const QString bytes = QString::fromLatin1(start.data(), std::ssize(start));
    for (const auto& [pattern, name, remedy] : formats)
        if (bytes.contains(QRegularExpression(QString("^(%1)").arg(pattern))))
            throw InputError(title, fmt::format("this is {}, which cannot be read; {}", name, remedy));
}

} // namespace banditlab
