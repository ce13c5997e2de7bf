#include "tests/support/tables.h"

#include <fmt/format.h>
#include <zip.h>

#include <QStringList>

namespace banditlab {

ImportOptions importOptions(const QString& text) {
    ImportOptions options;
    for (const QString& option : text.split("; ", Qt::SkipEmptyParts))
        options.set(option.section(' ', 0, 0).toStdString(), option.section(' ', 1).toStdString());
    return options;
}

Imported importText(const QByteArray& text, const QString& options) {
    ImportPreview preview;
    return importTables({{"t.csv", text}}, importOptions(options), preview);
}

QString totalsText(const Dataset& data) {
    QStringList parts;
    for (const auto& [name, totals] : data.totals())
        parts << QString::fromStdString(fmt::format("{}={}/{}", name, totals.sum, totals.users));
    return parts.join(' ');
}

void writeZip(const QString& path, const std::map<std::string, std::string>& parts) {
    zip_t* archive = zip_open(path.toUtf8(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, text] : parts)
        zip_file_add(archive, name.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0), 0);
    zip_close(archive);
}

void writeWorkbook(const QString& path, const std::vector<TestSheet>& sheets, const std::string& strings,
                   const std::string& settings) {
    std::map<std::string, std::string> parts{{"xl/text.xml", "<sst>" + strings + "</sst>"}};
    std::string list;
    std::string links = R"(<Relationship Id="text" Type="x/sharedStrings" Target="/xl/text.xml"/>)";
    for (const auto& [name, rows, attributes, after] : sheets) {
        const std::size_t id = parts.size();
        list += fmt::format(R"(<sheet name="{}" r:id="s{}" {}/>)", name, id, attributes);
        links += fmt::format(R"(<Relationship Id="s{0}" Type="x/worksheet" Target="pages/{0}.xml"/>)", id);
        parts[fmt::format("xl/pages/{}.xml", id)] =
            fmt::format("<worksheet><sheetData>{}</sheetData>{}</worksheet>", rows, after);
    }
    parts["xl/workbook.xml"] =
        R"(<workbook xmlns:r="r"><sheets>)" + list + "</sheets>" + settings + "</workbook>";
    parts["xl/_rels/workbook.xml.rels"] = "<Relationships>" + links + "</Relationships>";
    writeZip(path, parts);
}

std::string sheetRows(const QString& lines) {
    QString xml;
    for (const QString& line : lines.split('\n')) {
        xml += "<row>";
        for (const QString& cell : line.split(',')) {
            bool number = false;
            cell.toDouble(&number);
            xml += QString(number ? "<c><v>%1</v></c>" : R"(<c t="inlineStr"><is><t>%1</t></is></c>)")
                       .arg(cell.toHtmlEscaped());
        }
        xml += "</row>";
    }
    return xml.toStdString();
}

} // namespace banditlab
