#include "core/data/layout.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include <QFileInfo>

#include "core/data/cell_values.h"
#include "core/data/vocabulary.h"

namespace banditlab {
namespace {

using Column = Layout::Column;
using Columns = std::vector<Column>;

/// What a column holds in the sample. A stray cell or a total row does not change its kind.
struct Contents {
    int numbers = 0;
    int bits = 0;  ///< numbers that are 0 or 1
    int words = 0; ///< yes or no
    int texts = 0;
    double sum = 0;

    int filled() const { return numbers + words + texts; }
    bool isCount() const { return numbers > 0 || texts + words == 0; }
    bool isOutcome() const { return bits + words > texts && bits == numbers; }
    bool isText() const { return texts > numbers + words; }
};

class Guesser {
public:
    Guesser(const Sheet& sheet, Header header, std::span<const KeptRow> sample, const ImportOptions& options,
            ImportOptions& chosen)
        : sheet_(sheet),
          sample_(sample),
          options_(options),
          chosen_(chosen),
          layout_{std::move(header)},
          contents_(names().size()) {
        for (const KeptRow& row : sample) {
            if (filledCells(*row) < std::min<std::size_t>(2, names().size()) ||
                std::ranges::any_of(row->cells, [](const Cell& cell) { return isTotalLabel(cell.text); }))
                continue;
            for (Column column = 0; column < std::min(names().size(), row->cells.size()); ++column)
                note((*row)[column], contents_[column]);
        }
    }

    Layout choose(bool severalFiles) {
        for (const auto& [column, value] : options_.where)
            layout_.filters.push_back({named(column, "where"), cleanName(value)});
        // What the user has named is taken first, so that no guess lands on it.
        for (const auto& [name, option] : {std::pair{options_.variant, "variant"},
                                           {options_.conversions, "conversions"},
                                           {options_.visitors, "visitors"}})
            if (name && !name->starts_with('@') && !isNone(*name)) taken_.insert(named(*name, option));
        layout_.date = optionalRole(Role::Date, options_.date, "date", chosen_.date);
        layout_.segment = optionalRole(Role::Segment, options_.segment, "segment", chosen_.segment);

        std::vector<ImportOptions::Pair> pairs = options_.columns;
        if (pairs.empty() && !options_.variant && !options_.conversions && best(Role::Variant, 2).empty())
            pairs = guessPairs();
        chosen_.columns = pairs;
        for (const auto& [name, conversions, visitors] : pairs)
            layout_.sources.push_back(
                {cleanName(name), named(conversions, "columns"),
                 isNone(visitors) ? std::nullopt : std::optional(named(visitors, "columns"))});
        if (pairs.empty()) {
            Layout::Source& source = layout_.sources.emplace_back();
            source.name = chooseVariant(severalFiles);
            chooseCounts(source);
        }
        for (const Column column : best(Role::Scope))
            if (!contents_[column].isOutcome() &&
                std::ranges::find(layout_.filters, column, &Layout::Filter::column) == layout_.filters.end())
                layout_.scopes.push_back(column);
        return layout_;
    }

private:
    const std::vector<std::string>& names() const { return layout_.header.names; }
    bool isNone(const std::string& name) const {
        return name == ImportOptions::noColumn && layout_.header.find(name).empty();
    }

    static void note(Cell cell, Contents& contents) {
        if (const Number number = parseNumber(cell); number.valid()) {
            const double value = std::max(number.point.value_or(0), number.comma.value_or(0));
            ++contents.numbers;
            contents.bits += value == 0 || value == 1 ? 1 : 0;
            contents.sum += value;
        } else if (!isBlankValue(cell.text)) {
            ++(parseFlag(cell.text) ? contents.words : contents.texts);
        }
    }

    /// A header that is there twice goes by its number.
    std::string nameOf(Column column) const {
        return std::ranges::count(names(), names()[column]) == 1 ? names()[column]
                                                                 : fmt::format("Column {}", column + 1);
    }

    std::vector<ImportChoice> choicesOf(const Columns& columns) const {
        std::vector<ImportChoice> choices;
        for (const Column column : columns) choices.push_back({nameOf(column), names()[column]});
        return choices;
    }

    template <class Test>
    Columns free(Test test) const {
        Columns columns;
        for (Column column = 0; column < names().size(); ++column)
            if (!taken_.contains(column) && test(column)) columns.push_back(column);
        return columns;
    }

    Column named(const std::string& name, const std::string& option) const {
        const Columns found = layout_.header.find(name);
        if (found.size() == 1) return found.front();
        if (!found.empty())
            throw ImportQuestion(sheet_.title(), fmt::format("several columns are called \"{}\".", name),
                                 option, choicesOf(found));
        const std::size_t listed = std::min<std::size_t>(names().size(), 40);
        throw MissingColumn(sheet_.title(),
                            fmt::format("no column is called \"{}\". The columns are: {:.60}.", name,
                                        fmt::join(std::span(names()).first(listed), ", ")),
                            option);
    }

    bool suits(Role role, Column column) const {
        const Contents& contents = contents_[column];
        if (role == Role::Variant) return contents.filled() > 0 || sample_.empty();
        if (role == Role::Visitors) return contents.isCount();
        return role != Role::Conversions || contents_[column].isCount() || contents_[column].isOutcome();
    }

    /// The free columns whose headers name the role most surely.
    Columns best(Role role, int worstRank = 99) const {
        std::map<int, Columns> byRank;
        for (const Column column : free([&](Column candidate) { return suits(role, candidate); }))
            if (const auto rank = rankAs(role, names()[column]); rank && rank <= worstRank)
                byRank[*rank].push_back(column);
        return byRank.empty() ? Columns() : byRank.begin()->second;
    }

    Column take(Column column, std::optional<std::string>& chosen) {
        taken_.insert(column);
        chosen = nameOf(column);
        return column;
    }

    /// The only candidate, or else a question.
    Column only(const Columns& candidates, const Columns& possible, const std::string& option,
                const std::string& what) const {
        if (candidates.size() == 1) return candidates.front();
        const std::string question = fmt::format("which column holds {}?", what);
        if (candidates.empty()) throw MissingColumn(sheet_.title(), question, option, choicesOf(possible));
        throw ImportQuestion(sheet_.title(), question, option, choicesOf(candidates));
    }

    std::optional<Column> optionalRole(Role role, const std::optional<std::string>& given,
                                       const std::string& option, std::optional<std::string>& chosen) {
        chosen = ImportOptions::noColumn;
        if (given) return isNone(*given) ? std::nullopt : std::optional(take(named(*given, option), chosen));
        const Columns found = best(role);
        return found.empty() ? std::nullopt : std::optional(take(found.front(), chosen));
    }

    std::vector<ImportOptions::Pair> guessPairs() const {
        std::vector<ImportOptions::Pair> pairs;
        std::set<std::string> owners;
        for (const Column conversions : free([&](Column column) {
                 return contents_[column].isCount() &&
                        rankAs(Role::Conversions, names()[column]) == std::nullopt;
             })) {
            const auto owner = ownerOf(Role::Conversions, names()[conversions]);
            if (!owner || pairs.size() > 200) continue;
            for (const Column visitors : free([&](Column column) {
                     return column != conversions && ownerOf(Role::Visitors, names()[column]) == owner;
                 })) {
                if (!owners.insert(*owner).second)
                    throw ImportQuestion(sheet_.title(),
                                         fmt::format("\"{}\" has more than two columns of counts.", *owner),
                                         "columns");
                if (!isTotalLabel(*owner)) pairs.push_back({*owner, nameOf(conversions), nameOf(visitors)});
            }
        }
        return pairs.size() > 1 ? pairs : std::vector<ImportOptions::Pair>();
    }

    /// Returns the variant's name, if the whole sheet is one variant.
    std::optional<std::string> chooseVariant(bool severalFiles) {
        std::optional<std::string> way = options_.variant;
        Columns found = way ? Columns() : best(Role::Variant);
        if (!way && found.empty() && (sheet_.several || severalFiles))
            way = sheet_.several ? ImportOptions::bySheet : ImportOptions::byFile;
        if (way == ImportOptions::bySheet || way == ImportOptions::byFile) {
            chosen_.variant = way;
            const std::string stem =
                QFileInfo(QString::fromStdString(sheet_.file)).completeBaseName().toStdString();
            return cleanName(way == ImportOptions::bySheet && !sheet_.name.empty() ? sheet_.name : stem);
        }
        if (way) found = {named(*way, "variant")};
        const Columns texts =
            free([&](Column column) { return contents_[column].isText() && !soundsDerived(names()[column]); });
        if (found.empty()) found = texts;
        // A column that never changes tells no variants apart, unless each sheet or file has its own.
        const auto constant = [&](Column column) {
            return std::ranges::all_of(sample_, [&](const KeptRow& row) {
                return isBlankName((*row)[column].text) ||
                       (*row)[column].text == (*sample_.front())[column].text;
            });
        };
        if (!sheet_.several && !severalFiles && !std::ranges::all_of(found, constant))
            std::erase_if(found, constant);
        // An export may keep a column for an older kind of ad, and leave it nearly empty.
        if (!way && found.size() == 1 && contents_[found.front()].filled() < std::ssize(sample_) / 4 &&
            texts.size() > 1)
            found = texts;
        // Beside a variant's name, its id is the same thing.
        const auto isId = [&](Column column) { return folded(names()[column]).ends_with(" id"); };
        if (found.size() == 2 && isId(found[0]) != isId(found[1]) &&
            folded(names()[found[0]]).substr(0, 4) == folded(names()[found[1]]).substr(0, 4))
            std::erase_if(found, isId);
        layout_.variant =
            take(only(found, free([](Column) { return true; }), "variant",
                      found.empty() ? "the variants' names (or are they side by side, as --columns reads them)"
                                    : "the variants' names"),
                 chosen_.variant);
        return std::nullopt;
    }

    Columns guessConversions() const {
        Columns found = best(Role::Conversions);
        if (found.empty()) found = free([&](Column column) { return contents_[column].isOutcome(); });
        const Columns counts = free([&](Column column) { return contents_[column].isCount(); });
        // With no header to go by, the smaller of two columns of counts is the conversions.
        if (!layout_.header.row && counts.size() == 2)
            return {counts[contents_[counts[0]].sum <= contents_[counts[1]].sum ? 0 : 1]};
        return found;
    }

    void chooseCounts(Layout::Source& source) {
        const Columns conversions =
            options_.conversions ? Columns{named(*options_.conversions, "conversions")} : guessConversions();
        const auto numeric = [&] {
            return free([&](Column column) {
                return suits(Role::Conversions, column) && !soundsDerived(names()[column]);
            });
        };
        Columns possible = numeric();
        std::erase_if(possible, [&](Column column) { return rankAs(Role::Visitors, names()[column]) == 0; });
        source.conversions =
            take(only(conversions, possible, "conversions", "the conversions"), chosen_.conversions);
        const Contents& outcome = contents_[source.conversions];

        Columns visitors = layout_.header.row ? best(Role::Visitors) : numeric();
        if (visitors.empty()) visitors = best(Role::Failures);
        if (options_.visitors) {
            visitors = isNone(*options_.visitors) ? Columns() : Columns{named(*options_.visitors, "visitors")};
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
        source.visitors = take(only(visitors, numeric(), "visitors", "the visitors"), chosen_.visitors);
        source.failuresOnly = rankAs(Role::Failures, names()[*source.visitors]).has_value();
        layout_.groupedOutcomes = outcome.words > 0 || isGroupedByOutcome(source.conversions);
    }

    // A log of visitors may well have a column of each one's sessions or page views.
    void askIfEachRowMayBeAVisitor(Column conversions, const Columns& visitors) const {
        const bool yesOrNo = contents_[conversions].words > 0 || soundsLikeOutcome(names()[conversions]);
        if (visitors.empty() || !yesOrNo || rankAs(Role::Visitors, names()[visitors.front()]) == 0) return;
        std::vector<ImportChoice> choices = choicesOf(visitors);
        choices.insert(choices.begin(), {ImportOptions::noColumn, "one row per visitor"});
        throw ImportQuestion(sheet_.title(), "is each row one visitor, or does a column count them?",
                             "visitors", choices);
    }

    /// Whether the rows come in pairs, one for outcome 0 and one for outcome 1.
    bool isGroupedByOutcome(Column conversions) const {
        const Contents& outcome = contents_[conversions];
        if (!outcome.isOutcome() || !soundsLikeOutcome(names()[conversions]) || 2 * outcome.sum != outcome.bits)
            return false;
        std::map<std::vector<std::string_view>, int> balance;
        for (const KeptRow& row : sample_) {
            const Number number = parseNumber((*row)[conversions]);
            std::vector<std::string_view> key;
            for (const auto& column : {layout_.variant, layout_.date, layout_.segment})
                key.push_back(column ? (*row)[*column].text : "");
            if (number.valid()) balance[key] += number.point == 1 ? 1 : 16;
        }
        return std::ranges::all_of(balance, [](const auto& entry) { return entry.second == 17; });
    }

    const Sheet& sheet_;
    std::span<const KeptRow> sample_;
    const ImportOptions& options_;
    ImportOptions& chosen_;
    Layout layout_;
    std::vector<Contents> contents_;
    std::set<Column> taken_;
};

} // namespace

Layout chooseLayout(const Sheet& sheet, Header header, std::span<const KeptRow> sample,
                    const ImportOptions& options, bool severalFiles, ImportOptions& chosen) {
    return Guesser(sheet, std::move(header), sample, options, chosen).choose(severalFiles);
}

} // namespace banditlab
