#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Tables as the readers hand them over: a row at a time, so that a file of any size fits in memory.
namespace banditlab {

struct Cell {
    std::string_view text;   ///< UTF-8, valid until the next row
    bool stored = false;     ///< a workbook's own number, whose decimal mark is always a point
    bool merged = false;     ///< it repeats a cell above, with which a workbook has merged it
    bool uncomputed = false; ///< a formula whose result the workbook does not hold; the text is the formula
};

struct Row {
    enum class Visibility { Shown, HiddenByHand, HiddenByFilter };

    std::int64_t line = 0; ///< from 1: where it starts in the file, or its number in the sheet
    std::span<const Cell> cells;
    Visibility visibility = Visibility::Shown;

    /// A missing cell is an empty one.
    Cell operator[](std::size_t column) const { return column < cells.size() ? cells[column] : Cell(); }
};

/// A row that outlives its reader's buffer.
class KeptRow {
public:
    explicit KeptRow(const Row& row);
    KeptRow(KeptRow&&) = default;
    KeptRow& operator=(KeptRow&&) = default;

    const Row& operator*() const { return row_; }
    const Row* operator->() const { return &row_; }

private:
    std::vector<char> text_; ///< a vector's buffer stays put when it is moved
    std::vector<Cell> cells_;
    Row row_;
};

struct Sheet {
    std::string file; ///< its name, without the folder
    std::string name; ///< empty for a text file
    bool hidden = false;
    bool from1904 = false; ///< whether its date numbers count from 1904, not 1900
    bool several = false;  ///< whether its workbook has other sheets

    /// "data.csv", or "data.xlsx, sheet Control".
    std::string title() const { return name.empty() ? file : file + ", sheet " + name; }
    std::string placeOf(std::int64_t line) const {
        return title() + (name.empty() ? ", line " : ", row ") + std::to_string(line);
    }
};

class RowSink {
public:
    virtual ~RowSink() = default;

    /// Returns false to skip the sheet.
    virtual bool begin(const Sheet& sheet) = 0;
    /// Returns false to skip the rest of the sheet.
    virtual bool add(const Row& row) = 0;
    virtual void end() = 0;
};

} // namespace banditlab
