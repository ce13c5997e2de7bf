#include "core/import/row_keys.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/import/labels.h"
#include "core/import/vocabulary.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

constexpr std::size_t mostScopesListed = 50;

} // namespace

void refuseCell(const Sheet& sheet, const Layout& layout, const Row& row, Layout::Column column,
                std::string_view cause) {
    throw InputError(sheet.placeOf(row.line),
                     fmt::format("\"{:.60}\" in the column \"{}\" {}", cleanName(row[column].text),
                                 layout.header.names[column], cause));
}

RowKeys::RowKeys(const Sheet& sheet, const Layout& layout, const ImportOptions& options, ImportTotals& totals)
    : sheet_(sheet), layout_(layout), options_(options), totals_(totals) {
    for (const Layout::Column column : layout.scopes)
        scopes_.push_back(&totals.scopes[folded(layout.header.names[column])]);
}

std::string_view RowKeys::nameOf(const Row& row, const Layout::Source& source) {
    if (layout_.variant.empty()) return *source.name;
    if (layout_.variant.size() == 1 && !source.name) return row[layout_.variant.front()].text;
    joinedName_ = source.name.value_or("");
    bool named = false;
    for (const Layout::Column column : layout_.variant) {
        const std::string_view part = trimmed(row[column].text);
        if (isPlaceholder(part)) return part;
        if (isBlankName(part)) continue;
        joinedName_.append(joinedName_.empty() ? "" : betweenNameParts).append(part);
        named = true;
    }
    return named ? joinedName_ : std::string_view();
}

void RowKeys::checkConstants(const Row& row) const {
    const std::vector<std::string>& names = layout_.header.names;
    for (const auto& [column, value] : layout_.constants) {
        if (row[column].text == value || isBlankName(row[column].text)) continue;
        const std::string& guessed = names[layout_.variant.front()];
        throw ImportQuestion(sheet_.title(), "which column holds the variants' names?", "variant",
                             {{names[column], names[column]}, {guessed, guessed}});
    }
}

Dataset::Index RowKeys::dayOf(const Row& row) {
    if (!layout_.date || totals_.daysGivenUp || isBlankName(row[*layout_.date].text)) return Dataset::none;
    const Dataset::Index day =
        totals_.days.numberOf(dayKey(row[*layout_.date].text, sheet_.from1904, scratch_));
    if (day < totals_.dayPlaces.size()) return day;
    totals_.dayPlaces.push_back(sheet_.placeOf(row.line));
    if (day < limits::periods) return day;
    if (options_.date)
        refuseCell(sheet_, layout_, row, *layout_.date,
                   fmt::format("is past the limit of {} different days", grouped(limits::periods)));
    totals_.daysGivenUp = true;
    totals_.notes.push_back(fmt::format("\"{}\" has too many different values to be days, and was not used.",
                                        layout_.header.names[*layout_.date]));
    return Dataset::none;
}

Dataset::Index RowKeys::segmentOf(const Row& row) {
    if (!layout_.segment || totals_.segmentsGivenUp || isBlankName(row[*layout_.segment].text))
        return Dataset::none;
    const std::string_view text = row[*layout_.segment].text;
    const Dataset::Index spelling = segmentTexts_.numberOf(text);
    if (spelling == meansEveryone_.size()) meansEveryone_.push_back(meansEveryone(text));
    if (meansEveryone_[spelling]) {
        totals_.everyone =
            fmt::format("{}={}", layout_.header.names[*layout_.segment], segmentTexts_.all()[spelling]);
        return Dataset::none;
    }
    const Dataset::Index segment = totals_.segments.numberOf(text);
    if (segment < limits::segments) return segment;
    if (options_.segment)
        refuseCell(sheet_, layout_, row, *layout_.segment,
                   fmt::format("is past the limit of {} segments", grouped(limits::segments)));
    totals_.segmentsGivenUp = true;
    totals_.notes.push_back(
        fmt::format("\"{}\" has too many different values to be segments, and was not used.",
                    layout_.header.names[*layout_.segment]));
    return Dataset::none;
}

CellKey RowKeys::of(const Row& row, std::string_view variant) {
    const CellKey key{totals_.variants.numberOf(variant), dayOf(row), segmentOf(row),
                      static_cast<Dataset::Index>(totals_.files.size() - 1)};
    checkConstants(row);
    if (key.variant >= limits::analysedVariants)
        throw InputError(
            sheet_.placeOf(row.line),
            fmt::format(
                "there are more than the limit of {} variants; is that the right column for their names?",
                grouped(limits::analysedVariants)));
    if (totals_.tallies.with('.').cells.size() > limits::cells)
        throw InputError(sheet_.placeOf(row.line),
                         fmt::format("variants, days and segments make more than the limit of {} combinations; "
                                     "do without the dates or the segments",
                                     grouped(limits::cells)));
    for (std::size_t i = 0; i < layout_.scopes.size(); ++i)
        if (scopes_[i]->all().size() < mostScopesListed) scopes_[i]->numberOf(row[layout_.scopes[i]].text);
    return key;
}

void RowKeys::checkScopes() const {
    for (std::size_t i = 0; i < scopes_.size(); ++i) {
        const std::string& column = layout_.header.names[layout_.scopes[i]];
        const std::vector<std::string>& values = scopes_[i]->all();
        // A column such as "goal" may be a yes or a no about each visitor.
        const auto isFlag = [](const std::string& value) {
            return isBlankValue(value) || parseOutcome({value});
        };
        if (values.size() < 2 || (!identifiesExperiments(column) && std::ranges::all_of(values, isFlag)))
            continue;
        std::vector<ImportChoice> choices;
        for (const std::string& value : values) choices.push_back({fmt::format("{}={}", column, value), value});
        choices.push_back({fmt::format("{}={}", column, ImportOptions::anyValue), "add them all up"});
        throw ImportQuestion(
            sheet_.title(),
            fmt::format("the column \"{}\" has several values. Which rows are the experiment?", column),
            "where", choices);
    }
}

} // namespace banditlab
