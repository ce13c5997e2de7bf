#include "core/import/row_selection.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/import/row_keys.h"
#include "core/import/vocabulary.h"

namespace banditlab {
namespace {

using Answer = CellMatcher::Answer;
using Relation = Filter::Relation;

constexpr std::size_t mostValuesListed = 12;

} // namespace

RowSelection::RowSelection(const Sheet& sheet, const Layout& layout, std::span<const KeptRow> sample,
                           const ImportOptions& options, ImportTotals& totals)
    : sheet_(sheet), layout_(layout), options_(options), totals_(totals), holds_(layout.filters.size()) {
    for (const auto& [column, filter] : layout.filters) {
        std::vector<Cell> cells;
        for (const KeptRow& row : sample) cells.push_back((*row)[column]);
        matchers_.emplace_back(filter, sheet, options, cells);
        if (totals.filters.size() < matchers_.size()) totals.filters.push_back({filter});
    }
}

Answer RowSelection::match(std::size_t filter, const Row& row) {
    const Cell cell = row[layout_.filters[filter].column];
    const Answer answer = matchers_[filter](cell);
    FilterUse& use = totals_.filters[filter];
    if (use.valueFound || use.filter.comparesOrder()) return answer;
    const Answer ifItHasTheValue = use.filter.relation == Relation::Equal ? Answer::Yes : Answer::No;
    use.valueFound = answer == ifItHasTheValue;
    if (use.others.size() < mostValuesListed && !use.others.contains(cell.text)) use.others.emplace(cell.text);
    return answer;
}

bool RowSelection::passesFilters(const Row& row) {
    const std::vector<Layout::ColumnFilter>& filters = layout_.filters;
    for (std::size_t i = 0; i < filters.size(); ++i) {
        const Answer answer = match(i, row);
        holds_[i] = answer != Answer::No;
        if (answer != Answer::Yes && answer != Answer::No) doubt_ = {i, answer};
    }
    for (std::size_t i = 0; i < filters.size(); ++i)
        if (!holds_[i] && !holdsForAnotherValue(i)) return false;
    return true;
}

// Several = on one column mean any of them.
bool RowSelection::holdsForAnotherValue(std::size_t filter) const {
    const std::vector<Layout::ColumnFilter>& filters = layout_.filters;
    if (filters[filter].filter.relation != Relation::Equal) return false;
    for (std::size_t other = 0; other < filters.size(); ++other)
        if (holds_[other] && filters[other].column == filters[filter].column &&
            filters[other].filter.relation == Relation::Equal)
            return true;
    return false;
}

// An unlabelled total passes any !=, and is no longer known by being the sum of the rows that are left.
bool RowSelection::mayIncludeFilteredRows(const Row& row) const {
    if (!layout_.sources.front().visitors) return false;
    const auto coversAll = [&](std::optional<Layout::Column> column) {
        return column && (isBlankName(row[*column].text) || meansEveryone(row[*column].text));
    };
    return std::ranges::any_of(layout_.filters, [&](const Layout::ColumnFilter& own) {
        return own.filter.relation == Relation::Unequal && coversAll(own.column) &&
               (coversAll(layout_.segment) || coversAll(layout_.date));
    });
}

std::optional<std::string_view> RowSelection::whyExcluded(const Row& row) {
    doubt_.reset();
    if (!passesFilters(row)) return "filtered out";
    if (mayIncludeFilteredRows(row)) return "possibly a total, with the filtered rows in it";
    if (row.visibility == Row::Visibility::Shown || options_.keepHiddenRows != false) return std::nullopt;
    return "hidden in the workbook";
}

void RowSelection::confirm(const Row& row) {
    if (row.visibility == Row::Visibility::HiddenByFilter && !options_.keepHiddenRows)
        throw ImportQuestion(sheet_.placeOf(row.line), "the sheet's filter hides this row. Do such rows count?",
                             "hidden-rows");
    if (row.visibility != Row::Visibility::Shown) ++totals_.hiddenRowsCounted;
    if (!doubt_) return;
    const auto& [column, filter] = layout_.filters[doubt_->filter];
    if (doubt_->answer == Answer::NotComparable)
        refuseCell(sheet_, layout_, row, column, fmt::format("cannot be compared with \"{}\"", filter.value));
    throw ImportQuestion(
        sheet_.placeOf(row.line),
        fmt::format("the filter {} reads two ways for \"{}\".", filter.text(), cleanName(row[column].text)),
        doubt_->answer == Answer::DependsOnDecimalMark ? "decimal" : "date-order");
}

bool RowSelection::isAskedFor(const Row& row, Layout::Column column) const {
    return std::ranges::any_of(layout_.filters, [&](const Layout::ColumnFilter& own) {
        return own.column == column && own.filter.relation == Relation::Equal &&
               sameIgnoringCase(trimmed(row[column].text), own.filter.value);
    });
}

std::vector<std::string> describeSelection(ImportTotals& totals, const ImportOptions& options) {
    std::vector<std::string> conditions;
    std::map<std::string, std::size_t> anyOf; // by column: the place of its = among the conditions
    for (const auto& [filter, valueFound, others] : totals.filters) {
        if (!valueFound && !filter.comparesOrder() && !others.empty()) {
            const std::string values = cleanName(fmt::format("{:.40}", fmt::join(others, ", ")));
            const std::string cause =
                fmt::format("no row has \"{}\" in the column \"{}\", whose values include: {}", filter.value,
                            filter.column, values);
            if (filter.relation == Relation::Equal) throw InputError("the filter " + filter.text(), cause);
            totals.notes.push_back(fmt::format("The filter {} left nothing out: {}.", filter.text(), cause));
            continue;
        }
        if (filter.keepsAll()) {
            totals.notes.push_back(fmt::format("All values of \"{}\" were added up.", filter.column));
        } else if (filter.relation != Relation::Equal) {
            conditions.push_back(filter.text());
        } else if (const auto earlier = anyOf.find(folded(filter.column)); earlier != anyOf.end()) {
            conditions[earlier->second] += " or " + filter.value;
        } else {
            anyOf[folded(filter.column)] = conditions.size();
            conditions.push_back(filter.text());
        }
    }
    if (options.namesSheets())
        conditions.push_back(fmt::format("the sheet{} {}", options.sheets.size() > 1 ? "s" : "",
                                         fmt::join(options.sheets, ", ")));
    if (options.keepHiddenRows == false) conditions.emplace_back("those that the workbook does not hide");
    if (totals.hiddenRowsCounted > 0)
        totals.notes.push_back(fmt::format("The counts include {} that the workbook hides.",
                                           counted(static_cast<double>(totals.hiddenRowsCounted), "row")));
    return conditions;
}

} // namespace banditlab
