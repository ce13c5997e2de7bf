#include "core/tables/csv_reader.h"

#include <algorithm>

#include <QIODevice>
#include <QStringDecoder>
#include <QStringEncoder>

#include "core/tables/cell_values.h"
#include "core/tables/csv_parser.h"

namespace banditlab {
namespace {

constexpr qint64 chunkBytes = 1 << 18;

QStringDecoder decoderFor(const QByteArray& start, const std::optional<std::string>& encoding) {
    const auto marked = QStringDecoder::encodingForData(start);
    if (marked || !encoding) return QStringDecoder(marked.value_or(QStringDecoder::Utf8));
    QStringDecoder named(encoding->c_str());
    if (!named.isValid())
        throw InputError("--encoding " + *encoding, "there is no such encoding; try one such as windows-1252");
    return named;
}

// A quote that is left open runs on to the next stray one, and the rows in between become one cell.
bool swallowedRows(const Row& row, char delimiter) {
    return std::ranges::any_of(row.cells, [&](const Cell& cell) {
        const std::size_t lineEnd = cell.text.find('\n');
        if (lineEnd == std::string_view::npos) return false;
        // Each row that ran in would have brought a whole row's delimiters.
        const auto breaks = std::ranges::count(cell.text, '\n');
        if (row.cells.size() < 2 ||
            std::ranges::count(cell.text, delimiter) < breaks * (std::ssize(row.cells) - 1))
            return false;
        const std::string_view firstLine = cell.text.substr(0, lineEnd);
        const std::string_view rest = cell.text.substr(lineEnd + 1);
        const std::string_view beforeBreak = firstLine.substr(firstLine.rfind(delimiter) + 1);
        const std::string_view afterBreak = rest.substr(0, rest.find(delimiter));
        return isValue({beforeBreak}) || isValue({afterBreak});
    });
}

} // namespace

void readCsv(QIODevice& device, const Sheet& sheet, const CsvDialect& dialect, RowSink& sink,
             const Progress& progress) {
    if (!sink.begin(sheet)) return;
    QByteArray bytes = device.read(chunkBytes);
    QStringDecoder decode = decoderFor(bytes, dialect.encoding);
    QStringEncoder encode(QStringEncoder::Utf8); // it carries a character that two chunks share
    const auto decoded = [&] {
        const QString text = decode(bytes);
        if (decode.hasError() || text.contains(QChar::Null))
            throw WrongEncoding(sheet.file, "this is not UTF-8 text");
        return QByteArray(encode(text));
    };

    QByteArray text = decoded();
    const auto view = [&text] { return std::string_view(text.constData(), text.size()); };
    const char delimiter = dialect.findDelimiter(view());
    CsvParser parser(delimiter, sheet);
    bool quotes = false;
    const CsvParser::OnRow pass = [&](const Row& row) {
        if (quotes && swallowedRows(row, delimiter))
            throw InputError(sheet.placeOf(row.line),
                             "a quote opens here and is not closed, so several rows have run into one cell");
        return sink.add(row);
    };
    while (!bytes.isEmpty()) {
        quotes = quotes || text.contains('"');
        if (!parser.parse(view(), pass)) break;
        progress.report(
            device.isSequential() ? 0 : static_cast<double>(device.pos()) / static_cast<double>(device.size()));
        bytes = device.read(chunkBytes);
        text = decoded();
    }
    if (bytes.isEmpty()) parser.finish(pass);
    sink.end();
}

} // namespace banditlab
