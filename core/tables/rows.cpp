#include "core/tables/rows.h"

namespace banditlab {

KeptRow::KeptRow(const Row& row)
    : cells_(row.cells.begin(), row.cells.end()), row_{row.line, cells_, row.visibility} {
    for (const Cell& cell : cells_) text_.insert(text_.end(), cell.text.begin(), cell.text.end());
    const char* next = text_.data();
    for (Cell& cell : cells_) {
        cell.text = {next, cell.text.size()};
        next += cell.text.size();
    }
}

} // namespace banditlab
