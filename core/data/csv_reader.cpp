#include "core/data/csv_reader.h"

#include <algorithm>

#include <QIODevice>
#include <QStringDecoder>
#include <QStringEncoder>

#include "core/data/cell_values.h"
#include "core/data/csv_parser.h"
#include "core/data/header.h"

namespace banditlab {
namespace {

constexpr qint64 chunkBytes = 1 << 18;

QStringDecoder decoderFor(const QByteArray& start, const ImportOptions& options) {
    const auto marked = QStringDecoder::encodingForData(start);
    if (marked || !options.encoding) return QStringDecoder(marked.value_or(QStringDecoder::Utf8));
    QStringDecoder named(options.encoding->c_str());
    if (!named.isValid())
        throw InputError("--encoding " + *options.encoding,
                         "there is no such encoding; try one such as windows-1252");
    return named;
}

// How many cells below the header this delimiter gives, if the text is read with it.
std::size_t cellsWith(char delimiter, std::string_view start, const Sheet& sheet,
                      const ImportOptions& options) {
    std::vector<KeptRow> sample;
    try {
        CsvParser(delimiter, sheet).parse(std::string(start) + '\n', [&](const Row& row) {
            sample.emplace_back(row);
            return sample.size() < 200;
        });
    } catch (const InputError&) {
        return 0;
    }
    const Header header = findHeader(sample, options);
    std::size_t cells = 0;
    for (std::size_t i = header.row.value_or(0); i < sample.size(); ++i)
        if (!sample[i]->cells.empty() && !header.names.empty())
            cells += std::min(sample[i]->cells.size(), header.names.size()) - 1;
    return header.row ? 4 * cells : cells;
}

char chooseDelimiter(std::string_view start, const Sheet& sheet, const ImportOptions& options) {
    char best = ',';
    std::size_t most = 0;
    // Commas turn up inside numbers and text far more often than the others do.
    for (const auto& [delimiter, weight] : {std::pair{'\t', 3}, {';', 2}, {',', 1}, {'|', 1}}) {
        const std::size_t score = start.find(delimiter) == std::string_view::npos
                                      ? 0
                                      : weight * cellsWith(delimiter, start, sheet, options);
        if (score > most) std::tie(best, most) = std::tie(delimiter, score);
    }
    return best;
}

// A quote that is left open runs on to the next stray one, and the rows in between become one cell.
bool swallowedRows(const Row& row, char delimiter) {
    return std::ranges::any_of(row.cells, [&](const Cell& cell) {
        const std::size_t lineEnd = cell.text.find('\n');
        if (lineEnd == std::string_view::npos) return false;
        const auto breaks = std::ranges::count(cell.text, '\n');
        if (row.cells.size() < 2 ||
            std::ranges::count(cell.text, delimiter) < breaks * (std::ssize(row.cells) - 1))
            return false;
        const std::string_view line = cell.text.substr(0, lineEnd);
        const std::size_t last = line.rfind(delimiter);
        return isValue({line.substr(last + 1)}) ||
               isValue({cell.text.substr(lineEnd + 1, cell.text.find(delimiter, lineEnd) - lineEnd - 1)});
    });
}

} // namespace

void readCsv(QIODevice& device, const Sheet& sheet, const ImportOptions& options, RowSink& sink,
             const Progress& progress) {
    if (!sink.begin(sheet)) return;
    QByteArray bytes = device.read(chunkBytes);
    QStringDecoder decode = decoderFor(bytes, options);
    QStringEncoder encode(QStringEncoder::Utf8); // it carries a character that two chunks share
    const auto decoded = [&] {
        const QString text = decode(bytes);
        if (decode.hasError() || text.contains(QChar::Null))
            throw ImportQuestion(sheet.file,
                                 "this is not UTF-8 text. If it is a table at all, which encoding is it in?",
                                 "encoding");
        return QByteArray(encode(text));
    };

    QByteArray text = decoded();
    const auto view = [&text] { return std::string_view(text.constData(), text.size()); };
    const char delimiter = chooseDelimiter(view(), sheet, options);
    CsvParser parser(delimiter, sheet);
    bool quotes = false;
    const CsvParser::OnRow pass = [&](const Row& row) {
        if (quotes && swallowedRows(row, delimiter))
            throw InputError(sheet.placeOf(row.line),
                             "a quote opens here and is not closed, so several rows have run into one cell");
        return sink.add(row);
    };
    for (; !bytes.isEmpty(); bytes = device.read(chunkBytes), text = decoded()) {
        quotes = quotes || text.contains('"');
        if (!parser.parse(view(), pass)) break;
        progress.report(
            device.isSequential() ? 0 : static_cast<double>(device.pos()) / static_cast<double>(device.size()));
    }
    if (bytes.isEmpty()) parser.finish(pass);
    sink.end();
}

} // namespace banditlab
