#pragma once

#include <functional>

#include <csv.h>

#include "core/tables/rows.h"

namespace banditlab {

/// libcsv, with line numbers and limits. Text goes in by the chunk, and whole rows come out.
class CsvParser {
public:
    /// Returns false to stop.
    using OnRow = std::function<bool(const Row&)>;

    CsvParser(char delimiter, const Sheet& sheet);
    ~CsvParser();
    CsvParser(const CsvParser&) = delete;
    CsvParser& operator=(const CsvParser&) = delete;

    /// Returns false if `onRow` did. Throws InputError.
    bool parse(std::string_view text, const OnRow& onRow);
    void finish(const OnRow& onRow);

private:
    // libcsv is C, so these only collect; nothing may be thrown through it.
    static void collectCell(void* text, std::size_t size, void* self);
    static void collectRow(int terminator, void* self);

    bool deliver(const OnRow& onRow);
    [[noreturn]] void refuseCell(std::int64_t line) const;

    const Sheet& sheet_;
    csv_parser parser_{};
    std::string text_;
    std::vector<std::size_t> cellEnds_; ///< in bytes
    std::vector<std::size_t> rowEnds_;  ///< in cells
    std::vector<Cell> cells_;
    std::int64_t line_ = 1;
    bool afterReturn_ = false;
};

} // namespace banditlab
