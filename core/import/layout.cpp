#include "core/import/layout.h"

#include <algorithm>

#include "core/import/count_columns.h"
#include "core/import/layout_draft.h"
#include "core/import/variant_columns.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using Column = LayoutDraft::Column;
using Columns = LayoutDraft::Columns;

/// What the user has named is taken first, so that no guess lands on it.
void takeNamedColumns(LayoutDraft& draft) {
    const ImportOptions& options = draft.options;
    ColumnPicker& picker = draft.picker;
    for (const std::string& name : options.variant)
        if (!standsForATitle(name)) picker.take(picker.named(name, "variant"));
    if (options.conversions) picker.take(picker.named(*options.conversions, "conversions"));
    if (options.visitors && !draft.meansNoColumn(*options.visitors))
        picker.take(picker.named(*options.visitors, "visitors"));
}

/// For the date or the segment, which a table need not have.
std::optional<Column> chooseOptionalColumn(LayoutDraft& draft, Role role,
                                           const std::optional<std::string>& given, const std::string& option,
                                           std::optional<std::string>& chosen) {
    chosen = ImportOptions::noColumn;
    std::optional<Column> column;
    if (given)
        column = draft.namedOrNone(*given, option);
    else if (const Columns found = draft.bestFor(role); !found.empty())
        column = found.front();
    if (column) draft.picker.take(*column, chosen);
    return column;
}

/// Adds a source for each variant, if they stand side by side. Returns whether they do.
bool chooseSideBySide(LayoutDraft& draft) {
    const ImportOptions& options = draft.options;
    const bool nothingNamed = options.columns.empty() && options.variant.empty() && !options.conversions;
    const bool guess = nothingNamed && draft.bestFor(Role::Variant, lastPlainVariantRank).empty();
    draft.chosen.columns = guess ? guessPairs(draft) : options.columns;
    for (const auto& [name, conversions, visitors] : draft.chosen.columns)
        draft.layout.sources.push_back({cleanName(name), draft.picker.named(conversions, "columns"),
                                        draft.namedOrNone(visitors, "columns")});
    return !draft.chosen.columns.empty();
}

void guessDateFromContents(LayoutDraft& draft) {
    const auto [rows, isWholeSheet] = draft.sample;
    const Columns& variant = draft.layout.variant;
    for (const Column column : draft.picker.free([](Column) { return true; })) {
        const std::string& header = draft.headerOf(column);
        if (datesSomethingElse(header) || !holdsDates(rows, column, soundsLikeDate(header))) continue;
        // Where no two variants share one, they are dates of something like each variant's making.
        if (isWholeSheet && !variant.empty() && !sharesADay(rows, column, variant)) continue;
        draft.layout.date = draft.picker.take(column, draft.chosen.date);
        return;
    }
}

void guessCampaignAsSegment(LayoutDraft& draft) {
    const Columns campaigns = draft.picker.free([&](Column column) {
        return soundsLikeCampaign(draft.headerOf(column)) && holdsGroups(draft.sample.rows, column);
    });
    if (!campaigns.empty()) draft.layout.segment = draft.picker.take(campaigns.front(), draft.chosen.segment);
}

bool couldBeTheSegment(const LayoutDraft& draft, Column column) {
    const std::string& header = draft.headerOf(column);
    const bool filtered = std::ranges::count(draft.layout.filters, column, &Layout::ColumnFilter::column) > 0;
    return draft.contents[column].isText() && !filtered && !rankAs(Role::Variant, header) &&
           !soundsLikeDate(header) && holdsGroups(draft.sample.rows, column);
}

} // namespace

Columns Layout::keyColumns() const {
    Columns columns = variant;
    for (const std::optional<Column>& column : {date, segment})
        if (column) columns.push_back(*column);
    return columns;
}

Columns Layout::countColumns() const {
    Columns columns;
    for (const Source& source : sources) {
        columns.push_back(source.conversions);
        if (source.visitors) columns.push_back(*source.visitors);
    }
    return columns;
}

Layout chooseLayout(const Sheet& sheet, Header header, FirstRows sample, const ImportOptions& options,
                    bool severalFiles, ImportOptions& chosen) {
    LayoutDraft draft(sheet, std::move(header), sample, options, chosen);
    Layout& layout = draft.layout;
    for (const std::string& text : options.where) {
        const Filter filter = Filter::parse(text, layout.header.names);
        layout.filters.push_back({draft.picker.named(filter.column, "where"), filter});
    }
    takeNamedColumns(draft);
    layout.date = chooseOptionalColumn(draft, Role::Date, options.date, "date", chosen.date);
    layout.segment = chooseOptionalColumn(draft, Role::Segment, options.segment, "segment", chosen.segment);

    const bool sideBySide = chooseSideBySide(draft);
    if (!sideBySide) layout.sources.push_back({.name = chooseVariantColumns(draft, severalFiles)});
    // These two wait until now, since either column may name the variants.
    if (!options.date && !layout.date) guessDateFromContents(draft);
    if (!options.segment && !layout.segment) guessCampaignAsSegment(draft);
    if (!sideBySide) chooseCountColumns(draft);
    requireCounts(draft, layout.countColumns());

    layout.scopes = draft.picker.free([&](Column column) { return draft.isScope(column); });
    layout.unusedGroups = draft.picker.free([&](Column column) { return couldBeTheSegment(draft, column); });
    return layout;
}

} // namespace banditlab
