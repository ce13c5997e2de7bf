#include "core/tables/csv_parser.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/number_text.h"

namespace banditlab {
namespace {

/// How much libcsv adds to its buffer when a cell outgrows it.
constexpr std::size_t bufferGrowthBytes = 1 << 16;

std::int64_t lineBreaks(std::string_view text) {
    const auto feeds = std::ranges::count(text, '\n');
    return feeds > 0 ? feeds : std::ranges::count(text, '\r');
}

} // namespace

CsvParser::CsvParser(char delimiter, const Sheet& sheet) : sheet_(sheet) {
    csv_init(&parser_, CSV_REPALL_NL); // not strict, which would refuse the quote in 27" screen
    csv_set_delim(&parser_, delimiter);
    csv_set_blk_size(&parser_, bufferGrowthBytes);
}

CsvParser::~CsvParser() {
    csv_free(&parser_);
}

void CsvParser::collectCell(void* text, std::size_t size, void* self) {
    auto& parser = *static_cast<CsvParser*>(self);
    parser.text_.append(static_cast<const char*>(text), size);
    parser.cellEnds_.push_back(parser.text_.size());
}

void CsvParser::collectRow(int terminator, void* self) {
    auto& parser = *static_cast<CsvParser*>(self);
    const std::size_t before = parser.rowEnds_.empty() ? 0 : parser.rowEnds_.back();
    const bool restOfLineEnd = terminator == '\n' && parser.afterReturn_ && parser.cellEnds_.size() == before;
    parser.afterReturn_ = terminator == '\r';
    if (!restOfLineEnd) parser.rowEnds_.push_back(parser.cellEnds_.size());
}

void CsvParser::refuseCell(std::int64_t line) const {
    throw InputError(sheet_.placeOf(line),
                     fmt::format("a cell is longer than the limit of {} MB; is a quote left open?",
                                 limits::cellBytes >> 20));
}

bool CsvParser::deliver(const OnRow& onRow) {
    const bool anyBreaks = text_.find('\n') != std::string::npos || text_.find('\r') != std::string::npos;
    std::size_t cell = 0;
    std::size_t start = 0;
    for (const std::size_t end : rowEnds_) {
        cells_.clear();
        const std::size_t rowStart = start;
        for (; cell < end; ++cell) {
            const std::size_t size = cellEnds_[cell] - start;
            if (size > limits::cellBytes) refuseCell(line_);
            cells_.push_back({{text_.data() + start, size}});
            start += size;
        }
        if (!onRow({line_, cells_})) return false;
        line_ += 1 + (anyBreaks ? lineBreaks({text_.data() + rowStart, start - rowStart}) : 0);
    }
    // What is left belongs to a row that the next chunk will end.
    rowEnds_.clear();
    text_.erase(0, start);
    cellEnds_.erase(cellEnds_.begin(), cellEnds_.begin() + static_cast<std::ptrdiff_t>(cell));
    for (std::size_t& end : cellEnds_) end -= start;
    return true;
}

bool CsvParser::parse(std::string_view text, const OnRow& onRow) {
    if (csv_parse(&parser_, text.begin(), text.size(), collectCell, collectRow, this) != text.size())
        throw std::bad_alloc();
    if (!deliver(onRow)) return false;
    if (csv_get_buffer_size(&parser_) > 2 * limits::cellBytes) refuseCell(line_);
    if (cellEnds_.size() > limits::columns || text_.size() > limits::rowBytes)
        throw InputError(sheet_.placeOf(line_), fmt::format("the row is past the limit of {} cells or {} MB",
                                                            grouped(limits::columns), limits::rowBytes >> 20));
    return true;
}

void CsvParser::finish(const OnRow& onRow) {
    csv_set_opts(&parser_, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(&parser_, collectCell, collectRow, this) != 0)
        throw InputError(sheet_.placeOf(line_), "a quote opens here and is never closed");
    deliver(onRow);
}

} // namespace banditlab
