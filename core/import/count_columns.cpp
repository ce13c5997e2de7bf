#include "core/import/count_columns.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>

#include "core/import/labels.h"

namespace banditlab {
namespace {

using Column = LayoutDraft::Column;
using Columns = LayoutDraft::Columns;

/// A column of only 0 and 1 is an outcome, even if it is called revenue.
bool isMoney(const LayoutDraft& draft, Column column) {
    return soundsLikeMoney(draft.headerOf(column)) && !draft.contents[column].isOutcome();
}

bool surelyNamesVisitors(const std::string& header) {
    return rankAs(Role::Visitors, header) == surestRank;
}

Columns moneyColumns(const LayoutDraft& draft) {
    return draft.picker.free(
        [&](Column column) { return isMoney(draft, column) && draft.contents[column].numbers > 0; });
}

/// The free columns that could be counts of any kind.
Columns possibleCounts(const LayoutDraft& draft) {
    return draft.picker.free([&](Column column) {
        const std::string& header = draft.headerOf(column);
        return draft.suits(Role::Conversions, column) && !soundsDerived(header) && !isMoney(draft, column) &&
               !soundsLikeIdentifier(header);
    });
}

/// Columns of yes and no whose names are not among those known for conversions.
Columns guessOutcomes(const LayoutDraft& draft) {
    const auto flags = [&](auto test) {
        return draft.picker.free([&](Column column) {
            return draft.contents[column].isOutcome() && !draft.isScope(column) && test(draft.headerOf(column));
        });
    };
    if (Columns actions = flags(soundsLikeAction); !actions.empty()) return actions;
    // What the experiment is about may well be the amount, and the flag only a fact about the user.
    if (!moneyColumns(draft).empty()) return {};
    const Columns neutral = flags(std::not_fn(soundsLikeAttribute));
    return neutral.empty() ? flags(soundsLikeAttribute) : neutral;
}

Columns guessConversions(const LayoutDraft& draft) {
    const Columns counts = draft.picker.free([&](Column column) { return draft.contents[column].isCount(); });
    // With no header to go by, the smaller of two columns of counts is the conversions.
    if (!draft.layout.header.row && counts.size() == 2) {
        const bool firstIsSmaller = draft.contents[counts[0]].sum <= draft.contents[counts[1]].sum;
        return {firstIsSmaller ? counts[0] : counts[1]};
    }
    const Columns found = draft.bestFor(Role::Conversions);
    return found.empty() ? guessOutcomes(draft) : found;
}

Column chooseConversions(LayoutDraft& draft) {
    const std::optional<std::string>& given = draft.options.conversions;
    const Columns candidates =
        given ? Columns{draft.picker.named(*given, "conversions")} : guessConversions(draft);
    Columns possible = possibleCounts(draft);
    std::erase_if(possible, [&](Column column) {
        const std::string& header = draft.headerOf(column);
        return surelyNamesVisitors(header) ||
               (draft.contents[column].isOutcome() && soundsLikeAttribute(header));
    });
    if (const Columns money = moneyColumns(draft); candidates.empty() && !money.empty())
        throw MissingColumn(draft.sheet.title(),
                            fmt::format("\"{}\" holds money, and {}. Which column holds the conversions?",
                                        draft.headerOf(money.front()), onlyCountsAreRead),
                            "conversions", draft.picker.choicesOf(possible));
    const Column column = draft.picker.only(candidates, possible, "conversions", "the conversions");
    return draft.picker.take(column, draft.chosen.conversions);
}

// A log of visitors may well have a column of each one's sessions or page views.
void askIfEachRowMayBeAVisitor(const LayoutDraft& draft, Column conversions, const Columns& visitors) {
    const bool yesOrNo =
        draft.contents[conversions].flagWords > 0 || soundsLikeOutcome(draft.headerOf(conversions));
    if (visitors.empty() || !yesOrNo || surelyNamesVisitors(draft.headerOf(visitors.front()))) return;
    std::vector<ImportChoice> choices = draft.picker.choicesOf(visitors);
    choices.insert(choices.begin(), {ImportOptions::noColumn, "one row per visitor"});
    throw ImportQuestion(draft.sheet.title(), "is each row one visitor, or does a column count them?",
                         "visitors", choices);
}

Columns guessVisitors(LayoutDraft& draft, Column conversions) {
    Columns visitors = draft.layout.header.row ? draft.bestFor(Role::Visitors) : possibleCounts(draft);
    if (visitors.empty()) visitors = draft.bestFor(Role::Failures);

    const auto isOutcome = [&](Column column) { return draft.contents[column].isOutcome(); };
    if (!isOutcome(conversions) || soundsPerPeriod(draft.headerOf(conversions))) return visitors;
    // Each row may be one visitor, and a second column of 0 and 1 only another fact about them.
    if (const auto doubted = std::ranges::find_if(visitors, isOutcome); doubted != visitors.end())
        draft.layout.doubtedCounts = *doubted;
    std::erase_if(visitors, isOutcome);
    askIfEachRowMayBeAVisitor(draft, conversions, visitors);
    return visitors;
}

/// None for one row per visitor.
std::optional<Column> chooseVisitors(LayoutDraft& draft, Column conversions) {
    const std::optional<std::string>& given = draft.options.visitors;
    Columns candidates;
    if (!given)
        candidates = guessVisitors(draft, conversions);
    else if (const auto named = draft.namedOrNone(*given, "visitors"))
        candidates = {*named};

    if (candidates.empty() && (given || draft.contents[conversions].isOutcome())) {
        draft.chosen.visitors = ImportOptions::noColumn;
        return std::nullopt;
    }
    draft.chosen.visitors.reset();
    if (candidates.empty()) requireCounts(draft, {conversions}); // no choice of visitors would help
    const Column column = draft.picker.only(candidates, possibleCounts(draft), "visitors", "the visitors");
    return draft.picker.take(column, draft.chosen.visitors);
}

/// Whether the rows come in pairs, one for outcome 0 and one for outcome 1.
bool isGroupedByOutcome(const LayoutDraft& draft, Column conversions) {
    const ColumnContents& outcome = draft.contents[conversions];
    const bool halfAreOnes = 2 * outcome.sum == outcome.zerosAndOnes;
    return outcome.isOutcome() && soundsLikeOutcome(draft.headerOf(conversions)) && halfAreOnes &&
           hasARowForEachOutcome(draft.sample.rows, conversions, draft.layout.keyColumns());
}

} // namespace

std::vector<ImportOptions::Pair> guessPairs(const LayoutDraft& draft) {
    const Columns candidates = draft.picker.free([&](Column column) {
        return draft.contents[column].isCount() && !rankAs(Role::Conversions, draft.headerOf(column));
    });
    std::map<std::string, Columns> visitorsOf;
    for (const Column column : draft.picker.free([](Column) { return true; }))
        if (const auto variant = variantInHeader(Role::Visitors, draft.headerOf(column)))
            visitorsOf[*variant].push_back(column);

    std::vector<ImportOptions::Pair> pairs;
    std::set<std::string> variants;
    for (const Column conversions : candidates) {
        const auto variant = variantInHeader(Role::Conversions, draft.headerOf(conversions));
        if (!variant) continue;
        for (const Column visitors : visitorsOf[*variant]) {
            if (visitors == conversions) continue;
            if (!variants.insert(*variant).second)
                throw ImportQuestion(draft.sheet.title(),
                                     fmt::format("\"{}\" has more than two columns of counts.", *variant),
                                     "columns");
            if (!isTotalLabel(*variant))
                pairs.push_back({*variant, draft.picker.nameOf(conversions), draft.picker.nameOf(visitors)});
        }
    }
    return pairs.size() > 1 ? pairs : std::vector<ImportOptions::Pair>();
}

void chooseCountColumns(LayoutDraft& draft) {
    Layout::Source& source = draft.layout.sources.front();
    source.conversions = chooseConversions(draft);
    source.visitors = chooseVisitors(draft, source.conversions);
    if (!source.visitors) return;
    source.failuresOnly = rankAs(Role::Failures, draft.headerOf(*source.visitors)).has_value();
    draft.layout.groupedOutcomes =
        draft.contents[source.conversions].flagWords > 0 || isGroupedByOutcome(draft, source.conversions);
}

void requireCounts(const LayoutDraft& draft, const Columns& columns) {
    for (const Column column : columns)
        if (soundsLikeIdentifier(draft.headerOf(column)))
            throw InputError(draft.sheet.title(),
                             fmt::format("the column \"{}\" holds identifiers, which count nothing",
                                         draft.headerOf(column)));
    for (const Column column : columns)
        if (isMoney(draft, column))
            throw InputError(draft.sheet.title(), fmt::format("the column \"{}\" holds money, and {}",
                                                              draft.headerOf(column), onlyCountsAreRead));
}

} // namespace banditlab
