#include "core/import/layout.h"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include <fmt/format.h>

#include <QFileInfo>

#include "core/import/column_contents.h"
#include "core/import/column_picker.h"
#include "core/import/labels.h"
#include "core/import/vocabulary.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using Column = Layout::Column;
using Columns = std::vector<Column>;

class Guesser {
public:
    Guesser(const Sheet& sheet, Header header, FirstRows sample, const ImportOptions& options,
            ImportOptions& chosen)
        : sheet_(sheet),
          sample_(sample.rows),
          wholeSheet_(sample.isWholeSheet),
          options_(options),
          chosen_(chosen),
          layout_{std::move(header)},
          contents_(contentsOf(sample_, names().size())) {}

    Layout choose(bool severalFiles) {
        for (const std::string& text : options_.where) {
            const Filter filter = Filter::parse(text, names());
            layout_.filters.push_back({columns_.named(filter.column, "where"), filter});
        }
        // What the user has named is taken first, so that no guess lands on it.
        for (const std::string& name : options_.variant)
            if (!standsForATitle(name)) columns_.take(columns_.named(name, "variant"));
        if (options_.conversions) columns_.take(columns_.named(*options_.conversions, "conversions"));
        if (options_.visitors && !isNone(*options_.visitors))
            columns_.take(columns_.named(*options_.visitors, "visitors"));
        layout_.date = optionalRole(Role::Date, options_.date, "date", chosen_.date);
        layout_.segment = optionalRole(Role::Segment, options_.segment, "segment", chosen_.segment);

        std::vector<ImportOptions::Pair> pairs = options_.columns;
        if (pairs.empty() && options_.variant.empty() && !options_.conversions &&
            best(Role::Variant, 2).empty())
            pairs = guessPairs();
        chosen_.columns = pairs;
        for (const auto& [name, conversions, visitors] : pairs)
            layout_.sources.push_back(
                {cleanName(name), columns_.named(conversions, "columns"),
                 isNone(visitors) ? std::nullopt : std::optional(columns_.named(visitors, "columns"))});
        if (pairs.empty()) layout_.sources.push_back({chooseVariant(severalFiles)});
        guessFromTheRest();
        if (pairs.empty()) chooseCounts(layout_.sources.front());
        requireCounts(layout_.countColumns());
        layout_.scopes = columns_.free([this](Column column) { return isScope(column); });
        layout_.unusedGroups = columns_.free([this](Column column) {
            const bool filtered =
                std::ranges::count(layout_.filters, column, &Layout::ColumnFilter::column) > 0;
            return contents_[column].isText() && !filtered && !rankAs(Role::Variant, names()[column]) &&
                   !soundsLikeDate(names()[column]) && holdsGroups(sample_, column);
        });
        return layout_;
    }

private:
    const std::vector<std::string>& names() const { return layout_.header.names; }
    bool isNone(const std::string& name) const {
        return name == ImportOptions::noColumn && layout_.header.find(name).empty();
    }

    static bool standsForATitle(const std::string& name) {
        return name == ImportOptions::bySheet || name == ImportOptions::byFile;
    }

    bool isScope(Column column) const {
        const auto saysWhich = [column](const Layout::ColumnFilter& own) {
            return own.column == column && own.filter.relation == Filter::Relation::Equal;
        };
        return (rankAs(Role::Scope, names()[column]) || identifiesExperiments(names()[column])) &&
               std::ranges::none_of(layout_.filters, saysWhich);
    }

    /// A column of only 0 and 1 is an outcome, even if it is called revenue.
    bool isMoney(Column column) const {
        return soundsLikeMoney(names()[column]) && !contents_[column].isOutcome();
    }

    void requireCounts(const Columns& columns) const {
        for (const Column column : columns)
            if (soundsLikeIdentifier(names()[column]))
                throw InputError(
                    sheet_.title(),
                    fmt::format("the column \"{}\" holds identifiers, which count nothing", names()[column]));
        for (const Column column : columns)
            if (isMoney(column))
                throw InputError(sheet_.title(), fmt::format("the column \"{}\" holds money, and {}",
                                                             names()[column], onlyCountsAreRead));
    }

    bool suits(Role role, Column column) const {
        const ColumnContents& contents = contents_[column];
        if (role == Role::Variant) return contents.filled() > 0 || sample_.empty();
        if (role == Role::Visitors) return contents.isCount();
        return role != Role::Conversions || contents_[column].isCount() || contents_[column].isOutcome();
    }

    /// The free columns whose headers name the role most surely.
    Columns best(Role role, int worstRank = 99) const {
        std::map<int, Columns> byRank;
        for (const Column column : columns_.free([&](Column candidate) { return suits(role, candidate); }))
            if (const auto rank = rankAs(role, names()[column]); rank && rank <= worstRank)
                byRank[*rank].push_back(column);
        return byRank.empty() ? Columns() : byRank.begin()->second;
    }

    std::optional<Column> optionalRole(Role role, const std::optional<std::string>& given,
                                       const std::string& option, std::optional<std::string>& chosen) {
        chosen = ImportOptions::noColumn;
        if (given)
            return isNone(*given) ? std::nullopt
                                  : std::optional(columns_.take(columns_.named(*given, option), chosen));
        const Columns found = best(role);
        return found.empty() ? std::nullopt : std::optional(columns_.take(found.front(), chosen));
    }

    /// Dates under an unusual header, and campaigns. They wait until now, since either may name the variants.
    void guessFromTheRest() {
        if (!options_.date && !layout_.date) {
            const Columns dates = columns_.free([this](Column column) {
                // Where no two variants share one, they are dates of something like each variant's making.
                return !datesSomethingElse(names()[column]) &&
                       holdsDates(sample_, column, soundsLikeDate(names()[column])) &&
                       (!wholeSheet_ || layout_.variant.empty() ||
                        sharesADay(sample_, column, layout_.variant));
            });
            if (!dates.empty()) layout_.date = columns_.take(dates.front(), chosen_.date);
        }
        if (!options_.segment && !layout_.segment) {
            const Columns campaigns = columns_.free([this](Column column) {
                return soundsLikeCampaign(names()[column]) && holdsGroups(sample_, column);
            });
            if (!campaigns.empty()) layout_.segment = columns_.take(campaigns.front(), chosen_.segment);
        }
    }

    std::vector<ImportOptions::Pair> guessPairs() const {
        std::vector<ImportOptions::Pair> pairs;
        std::set<std::string> owners;
        for (const Column conversions : columns_.free([&](Column column) {
                 return contents_[column].isCount() &&
                        rankAs(Role::Conversions, names()[column]) == std::nullopt;
             })) {
            const auto owner = ownerOf(Role::Conversions, names()[conversions]);
            if (!owner || pairs.size() > 200) continue;
            for (const Column visitors : columns_.free([&](Column column) {
                     return column != conversions && ownerOf(Role::Visitors, names()[column]) == owner;
                 })) {
                if (!owners.insert(*owner).second)
                    throw ImportQuestion(sheet_.title(),
                                         fmt::format("\"{}\" has more than two columns of counts.", *owner),
                                         "columns");
                if (!isTotalLabel(*owner))
                    pairs.push_back({*owner, columns_.nameOf(conversions), columns_.nameOf(visitors)});
            }
        }
        return pairs.size() > 1 ? pairs : std::vector<ImportOptions::Pair>();
    }

    /// Returns the sheet's or the file's name, if that is the variant's or the start of it.
    std::optional<std::string> chooseVariant(bool severalFiles) {
        std::vector<std::string> parts = options_.variant;
        const bool severalTables = sheet_.several || severalFiles;
        if (parts.empty() && best(Role::Variant).empty() && severalTables)
            parts = {sheet_.several ? ImportOptions::bySheet : ImportOptions::byFile};
        if (parts.empty()) parts = {columns_.nameOf(guessVariant(severalTables))};

        const std::string stem =
            QFileInfo(QString::fromStdString(sheet_.file)).completeBaseName().toStdString();
        std::vector<std::string> titles;
        for (const std::string& part : parts) {
            if (standsForATitle(part)) {
                titles.push_back(
                    cleanName(part == ImportOptions::bySheet && !sheet_.name.empty() ? sheet_.name : stem));
                chosen_.variant.push_back(part);
                continue;
            }
            const Column column = layout_.variant.emplace_back(columns_.named(part, "variant"));
            columns_.take(column);
            chosen_.variant.push_back(columns_.nameOf(column));
        }
        if (titles.empty()) return std::nullopt;
        return fmt::format("{}", fmt::join(titles, betweenNameParts));
    }

    Column guessVariant(bool severalTables) {
        const Columns texts = columns_.free([&](Column column) {
            return contents_[column].isText() && !soundsDerived(names()[column]) &&
                   !holdsDates(sample_, column, false);
        });
        const auto constant = [&](Column column) { return isConstant(sample_, column); };
        const auto isId = [&](Column column) { return soundsLikeIdentifier(names()[column]); };
        Columns found = best(Role::Variant);
        if (found.empty()) {
            found = texts;
            // An identifier is the last resort. A long log may be sorted, so that its variant only seems
            // constant.
            if (std::ranges::any_of(
                    found, [&](Column column) { return !isId(column) && !(wholeSheet_ && constant(column)); }))
                std::erase_if(found, isId);
        }
        // A column that never changes tells no variants apart, unless each sheet or file has its own.
        if (!severalTables && !std::ranges::all_of(found, constant)) {
            for (const Column column : found)
                if (constant(column))
                    layout_.constants.push_back({column, std::string((*sample_.front())[column].text)});
            std::erase_if(found, constant);
        }
        // An export may keep a column for an older kind of ad, and leave it nearly empty.
        if (found.size() == 1 && contents_[found.front()].filled() < std::ssize(sample_) / 4 &&
            texts.size() > 1)
            found = texts;
        // Beside a variant's name, its id is the same thing.
        if (found.size() == 2 && isId(found[0]) != isId(found[1]) &&
            folded(names()[found[0]]).substr(0, 4) == folded(names()[found[1]]).substr(0, 4))
            std::erase_if(found, isId);
        return columns_.only(found, columns_.free([](Column) { return true; }), "variant",
                             found.empty()
                                 ? "the variants' names (or are they side by side, as --columns reads them)"
                                 : "the variants' names");
    }

    /// Columns of yes and no whose names are not among those known for conversions.
    Columns guessOutcomes() const {
        const auto flags = [&](auto test) {
            return columns_.free([&](Column column) {
                return contents_[column].isOutcome() && !isScope(column) && test(names()[column]);
            });
        };
        if (Columns actions = flags(soundsLikeAction); !actions.empty()) return actions;
        // What the experiment is about may well be the amount, and the flag only a fact about the user.
        if (!amounts().empty()) return {};
        const Columns neutral = flags(std::not_fn(soundsLikeAttribute));
        return neutral.empty() ? flags(soundsLikeAttribute) : neutral;
    }

    Columns amounts() const {
        return columns_.free([&](Column column) { return isMoney(column) && contents_[column].numbers > 0; });
    }

    Columns guessConversions() const {
        const Columns counts = columns_.free([&](Column column) { return contents_[column].isCount(); });
        // With no header to go by, the smaller of two columns of counts is the conversions.
        if (!layout_.header.row && counts.size() == 2)
            return {counts[contents_[counts[0]].sum <= contents_[counts[1]].sum ? 0 : 1]};
        const Columns found = best(Role::Conversions);
        return found.empty() ? guessOutcomes() : found;
    }

    void chooseCounts(Layout::Source& source) {
        const Columns conversions = options_.conversions
                                        ? Columns{columns_.named(*options_.conversions, "conversions")}
                                        : guessConversions();
        const auto numeric = [&] {
            return columns_.free([&](Column column) {
                return suits(Role::Conversions, column) && !soundsDerived(names()[column]) &&
                       !isMoney(column) && !soundsLikeIdentifier(names()[column]);
            });
        };
        Columns possible = numeric();
        std::erase_if(possible, [&](Column column) {
            return rankAs(Role::Visitors, names()[column]) == 0 ||
                   (contents_[column].isOutcome() && soundsLikeAttribute(names()[column]));
        });
        if (const Columns money = amounts(); conversions.empty() && !money.empty())
            throw MissingColumn(sheet_.title(),
                                fmt::format("\"{}\" holds money, and {}. Which column holds the conversions?",
                                            names()[money.front()], onlyCountsAreRead),
                                "conversions", columns_.choicesOf(possible));
        source.conversions = columns_.take(
            columns_.only(conversions, possible, "conversions", "the conversions"), chosen_.conversions);
        const ColumnContents& outcome = contents_[source.conversions];

        Columns visitors = layout_.header.row ? best(Role::Visitors) : numeric();
        if (visitors.empty()) visitors = best(Role::Failures);
        if (options_.visitors) {
            visitors = isNone(*options_.visitors) ? Columns()
                                                  : Columns{columns_.named(*options_.visitors, "visitors")};
        } else if (outcome.isOutcome() && !soundsPerPeriod(names()[source.conversions])) {
            const auto doubted =
                std::ranges::find_if(visitors, [&](Column column) { return contents_[column].isOutcome(); });
            if (doubted != visitors.end()) layout_.doubtedCounts = *doubted;
            std::erase_if(visitors, [&](Column column) { return contents_[column].isOutcome(); });
            askIfEachRowMayBeAVisitor(source.conversions, visitors);
        }
        chosen_.visitors = ImportOptions::noColumn;
        if (visitors.empty() && (options_.visitors || outcome.isOutcome())) return;
        chosen_.visitors.reset();
        if (visitors.empty()) requireCounts({source.conversions}); // no choice of visitors would help
        source.visitors =
            columns_.take(columns_.only(visitors, numeric(), "visitors", "the visitors"), chosen_.visitors);
        source.failuresOnly = rankAs(Role::Failures, names()[*source.visitors]).has_value();
        layout_.groupedOutcomes = outcome.words > 0 || isGroupedByOutcome(source.conversions);
    }

    // A log of visitors may well have a column of each one's sessions or page views.
    void askIfEachRowMayBeAVisitor(Column conversions, const Columns& visitors) const {
        const bool yesOrNo = contents_[conversions].words > 0 || soundsLikeOutcome(names()[conversions]);
        if (visitors.empty() || !yesOrNo || rankAs(Role::Visitors, names()[visitors.front()]) == 0) return;
        std::vector<ImportChoice> choices = columns_.choicesOf(visitors);
        choices.insert(choices.begin(), {ImportOptions::noColumn, "one row per visitor"});
        throw ImportQuestion(sheet_.title(), "is each row one visitor, or does a column count them?",
                             "visitors", choices);
    }

    /// Whether the rows come in pairs, one for outcome 0 and one for outcome 1.
    bool isGroupedByOutcome(Column conversions) const {
        const ColumnContents& outcome = contents_[conversions];
        return outcome.isOutcome() && soundsLikeOutcome(names()[conversions]) &&
               2 * outcome.sum == outcome.bits &&
               hasARowForEachOutcome(sample_, conversions, layout_.keyColumns());
    }

    const Sheet& sheet_;
    std::span<const KeptRow> sample_;
    bool wholeSheet_;
    const ImportOptions& options_;
    ImportOptions& chosen_;
    Layout layout_;
    std::vector<ColumnContents> contents_;
    ColumnPicker columns_{sheet_, layout_.header};
};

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
    return Guesser(sheet, std::move(header), sample, options, chosen).choose(severalFiles);
}

} // namespace banditlab
