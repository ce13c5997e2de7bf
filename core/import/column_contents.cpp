#include "core/import/column_contents.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "core/import/dates.h"
#include "core/import/header.h"
#include "core/import/labels.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

void note(Cell cell, ColumnContents& contents) {
    if (isBroken(cell)) {
        ++contents.broken;
    } else if (const Number number = parseNumber(cell); number.valid()) {
        const double value = std::max(number.point.value_or(0), number.comma.value_or(0));
        ++contents.numbers;
        if (value == 0 || value == 1) ++contents.zerosAndOnes;
        contents.sum += value;
    } else if (!isBlankValue(cell.text)) {
        if (parseFlag(cell.text).has_value())
            ++contents.flagWords;
        else
            ++contents.texts;
    }
}

std::vector<std::string_view> textsOf(const Row& row, std::span<const std::size_t> columns) {
    std::vector<std::string_view> texts;
    for (const std::size_t column : columns) texts.push_back(row[column].text);
    return texts;
}

/// A footnote fills only one.
constexpr std::size_t fewestCellsOfData = 2;

/// Totals and footnotes are not.
bool isData(const Row& row, std::size_t fewestCells = fewestCellsOfData) {
    return filledCells(row) >= fewestCells &&
           std::ranges::none_of(row.cells, [](const Cell& cell) { return isTotalLabel(cell.text); });
}

} // namespace

std::vector<ColumnContents> contentsOf(std::span<const KeptRow> sample, std::size_t columns) {
    std::vector<ColumnContents> contents(columns);
    for (const KeptRow& row : sample) {
        if (!isData(*row, std::min(fewestCellsOfData, columns))) continue;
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

bool holdsGroups(std::span<const KeptRow> sample, std::size_t column) {
    constexpr std::size_t mostGroups = 30;
    std::set<std::string_view> values;
    for (const KeptRow& row : sample)
        if (isData(*row) && !isBlankName((*row)[column].text)) values.insert((*row)[column].text);
    return values.size() > 1 && values.size() <= std::min(mostGroups, sample.size() / 2);
}

bool holdsDates(std::span<const KeptRow> sample, std::size_t column, bool numbersToo) {
    std::string scratch;
    const auto isDate = [&](Cell cell) {
        const std::string key(dayKey(cell.text, /*from1904=*/false, scratch));
        if (!numbersToo) return !parseNumber(cell).valid() && isPlainlyADate(key);
        return std::ranges::any_of(
            std::array{DateOrder::DayFirst, DateOrder::MonthFirst}, [&](DateOrder order) {
                const std::optional<DaySpan> span = readDate(key, order, /*shortYears=*/false);
                return span && (span->scale == DaySpan::Scale::Calendar ||
                                (span->scale == DaySpan::Scale::NoYear && !parseNumber(cell).valid()));
            });
    };
    const std::size_t mostOthers = sample.size() / 10;
    std::size_t dates = 0;
    std::size_t others = 0;
    for (const KeptRow& row : sample) {
        if (!isData(*row)) continue;
        if (isDate((*row)[column]))
            ++dates;
        else
            ++others;
        if (others > mostOthers) return false;
    }
    return dates > 0;
}

bool sharesADay(std::span<const KeptRow> sample, std::size_t column, std::span<const std::size_t> keys) {
    std::map<std::string, std::vector<std::string_view>> firstKeys;
    std::string scratch;
    return std::ranges::any_of(sample, [&](const KeptRow& row) {
        const std::vector<std::string_view> own = textsOf(*row, keys);
        const std::string day(dayKey((*row)[column].text, /*from1904=*/false, scratch));
        return isData(*row) && firstKeys.try_emplace(day, own).first->second != own;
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
        const std::vector<std::string_view> key = textsOf(*row, keys);
        if (!number.valid()) continue;
        if (number.point == 1)
            ++groups[key].yes;
        else
            ++groups[key].no;
    }
    return std::ranges::all_of(groups,
                               [](const auto& group) { return group.second.yes == 1 && group.second.no == 1; });
}

} // namespace banditlab
