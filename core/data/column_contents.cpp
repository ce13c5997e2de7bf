#include "core/data/column_contents.h"

#include <algorithm>
#include <map>

#include "core/data/cell_values.h"
#include "core/data/header.h"

namespace banditlab {
namespace {

void note(Cell cell, ColumnContents& contents) {
    if (isBroken(cell)) {
        ++contents.broken;
    } else if (const Number number = parseNumber(cell); number.valid()) {
        const double value = std::max(number.point.value_or(0), number.comma.value_or(0));
        ++contents.numbers;
        contents.bits += value == 0 || value == 1 ? 1 : 0;
        contents.sum += value;
    } else if (!isBlankValue(cell.text)) {
        ++(parseFlag(cell.text) ? contents.words : contents.texts);
    }
}

} // namespace

std::vector<ColumnContents> contentsOf(std::span<const KeptRow> sample, std::size_t columns) {
    std::vector<ColumnContents> contents(columns);
    for (const KeptRow& row : sample) {
        if (filledCells(*row) < std::min<std::size_t>(2, columns) ||
            std::ranges::any_of(row->cells, [](const Cell& cell) { return isTotalLabel(cell.text); }))
            continue;
        for (std::size_t column = 0; column < std::min(columns, row->cells.size()); ++column)
            note((*row)[column], contents[column]);
    }
    return contents;
}

bool isConstant(std::span<const KeptRow> sample, std::size_t column) {
    return std::ranges::all_of(sample, [&](const KeptRow& row) {
        return isBlankName((*row)[column].text) || (*row)[column].text == (*sample.front())[column].text;
    });
}

bool hasARowForEachOutcome(std::span<const KeptRow> sample, std::size_t outcome,
                           std::span<const std::size_t> keys) {
    struct Rows {
        int yes = 0;
        int no = 0;
    };
    std::map<std::vector<std::string_view>, Rows> groups;
    for (const KeptRow& row : sample) {
        const Number number = parseNumber((*row)[outcome]);
        std::vector<std::string_view> key;
        for (const std::size_t column : keys) key.push_back((*row)[column].text);
        if (number.valid()) ++(number.point == 1 ? groups[key].yes : groups[key].no);
    }
    return std::ranges::all_of(groups,
                               [](const auto& group) { return group.second.yes == 1 && group.second.no == 1; });
}

} // namespace banditlab
