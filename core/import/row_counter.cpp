#include "core/import/row_counter.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "core/import/labels.h"
#include "core/import/vocabulary.h"

namespace banditlab {
namespace {

/// 1,000 x 1.1 is 1100.0000000000002 to a computer.
double withoutRoundingNoise(double value) {
    return std::abs(value - std::round(value)) <= 1e-13 * value ? std::round(value) : value;
}

/// A count that is merged over several rows belongs to the first, or it would be counted again.
Cell countIn(const Row& row, Layout::Column column) {
    return row[column].merged ? Cell() : row[column];
}

void vote(MarkVotes& votes, const Number& number) {
    votes.point = votes.point || (number.point && !number.comma);
    votes.comma = votes.comma || (number.comma && !number.point);
}

/// 20,127 visitors are twenty thousand. Only 20.000 could be either, and so is left to the table's votes.
void keepWholeReadings(Number& number, MarkVotes& votes) {
    for (std::optional<double>* reading : {&number.point, &number.comma})
        if (**reading != std::floor(**reading)) reading->reset();
    if (number.ambiguous()) (number.point > number.comma ? votes.point : votes.comma) = true;
}

} // namespace

RowCounter::RowCounter(Sheet sheet, Layout layout, std::span<const KeptRow> sample,
                       const ImportOptions& options, ImportTotals& totals)
    : sheet_(std::move(sheet)),
      layout_(std::move(layout)),
      options_(options),
      totals_(totals),
      keys_(sheet_, layout_, options, totals),
      selection_(sheet_, layout_, sample, options, totals),
      used_(layout_.keyColumns()) {
    std::ranges::copy(layout_.countColumns(), std::back_inserter(used_));
    for (const Layout::ColumnFilter& own : layout_.filters) used_.push_back(own.column);
    for (const Layout::Source& source : layout_.sources) {
        const std::string& header = layout_.header.names[source.conversions];
        mayBeMoney_ = mayBeMoney_ || mayBeMoney(header);
        totals_.namedCumulative = totals_.namedCumulative || soundsCumulative(header);
        totals_.namedPerPeriod = totals_.namedPerPeriod || soundsPerPeriod(header);
    }
}

std::optional<CellKey> RowCounter::keyOf(const Row& row, const Layout::Source& source, double visitors) {
    if (stray_) std::rethrow_exception(stray_);
    checkWidth(row);
    const std::string_view name = keys_.nameOf(row, source);
    if (isBlankName(name)) {
        leaveOut(row, "no variant name, as in an unlabelled total", visitors);
        return std::nullopt;
    }
    if (isPlaceholder(name)) {
        leaveOut(row, fmt::format("\"{}\" is no variant", trimmed(name)), visitors);
        totals_.placeholders[cleanName(name)] += visitors;
        return std::nullopt;
    }
    refuseBrokenCells(row);
    selection_.confirm(row);
    const CellKey key = keys_.of(row, name);
    dataSeen_ = true;
    if (key.variant >= rows_.size()) rows_.resize(key.variant + 1);
    rows_[key.variant].seen = true;
    return key;
}

void RowCounter::survey(const Row& row) {
    const std::vector<Layout::Column> keys = layout_.keyColumns();
    for (Layout::Column column = 0; column < row.cells.size(); ++column) {
        Cell cell = row[column];
        if (std::ranges::count(keys, column) > 0) continue;
        if (cell.text.ends_with('%')) cell.text.remove_suffix(1);
        vote(totals_.otherVotes, parseNumber(cell));
    }
}

void RowCounter::refuseBrokenCells(const Row& row) const {
    for (const Layout::Column column : used_) {
        if (!isBroken(row[column])) continue;
        refuse(row, column,
               row[column].uncomputed ? "is a formula that was never computed; open the workbook in a "
                                        "spreadsheet, recalculate it and save it"
                                      : "is a spreadsheet's error; mend the cell, or delete its row");
    }
}

bool RowCounter::isTotalCell(const Row& row, Layout::Column column) const {
    return isTotalLabel(row[column].text) && !selection_.isAskedFor(row, column);
}

bool RowCounter::hasTotalForName(const Row& row) const {
    return std::ranges::any_of(layout_.variant,
                               [&](Layout::Column column) { return isTotalCell(row, column); });
}

bool RowCounter::isTotalRow(const Row& row) const {
    for (Layout::Column column = 0; column < row.cells.size(); ++column)
        if (isTotalCell(row, column)) return true;
    return false;
}

// An unquoted 1,234 or a comma in a name moves every later cell along.
void RowCounter::checkWidth(const Row& row) const {
    const std::size_t width = layout_.header.names.size();
    if (!sheet_.name.empty() || row.cells.size() <= width || filledCells({0, row.cells.subspan(width)}) == 0)
        return;
    throw InputError(
        sheet_.placeOf(row.line),
        fmt::format(
            "the row has {} cells, and the header {}; does a cell hold the separator, with no quotes round it?",
            row.cells.size(), width));
}

void RowCounter::add(const Row& row) {
    if (std::ranges::all_of(row.cells, [](const Cell& cell) { return trimmed(cell.text).empty(); }))
        return leaveOut(row, "empty");
    commentSinceData_ = commentSinceData_ || (dataSeen_ && row[0].text.starts_with("# "));
    if (const auto reason = selection_.whyExcluded(row)) return leaveOut(row, *reason);
    // In a log, a row with a variant and an outcome is a visitor, whatever else it says.
    const Layout::Source& first = layout_.sources.front();
    const std::optional<bool> converted = first.visitors ? std::nullopt : parseOutcome(row[first.conversions]);
    if (converted && !layout_.variant.empty() && hasName(row) && !hasTotalForName(row))
        return countVisitor(row, first, *converted);
    if (isTotalRow(row)) return leaveOut(row, "a total");
    if (!converted && !isValue(row[first.conversions]) &&
        cleanName(row[first.conversions].text) == layout_.header.names[first.conversions]) {
        checkRepeatedHeader(row);
        // Two exports pasted into one table may overlap, as two files may.
        if (first.visitors && !sheet_.several)
            totals_.files.push_back("the part after " + sheet_.placeOf(row.line));
        return leaveOut(row, "the header again");
    }
    if (hasName(row)) refuseBrokenCells(row);

    for (const Layout::Source& source : layout_.sources) {
        if (source.visitors)
            addCounts(row, source);
        else
            addVisitor(row, source);
    }
}

// Files joined end to end repeat their header. A different one, or one under a title of its own, is another
// table.
void RowCounter::checkRepeatedHeader(const Row& row) const {
    const bool same = std::ranges::all_of(layout_.variant, [&](Layout::Column column) {
        return cleanName(row[column].text) == layout_.header.names[column] || isBlankName(row[column].text);
    });
    if (!same || commentSinceData_)
        throw InputError(
            sheet_.placeOf(row.line),
            "another table starts here; put the one that you want in a file of its own, or paste it");
}

// A spreadsheet's own rows: "Average", or "A Total" straight after the rows that it adds up.
bool RowCounter::isSummary(const Row& row, const RowCounts& counts) {
    const std::string_view name =
        layout_.variant.empty() ? "" : trimmed(keys_.nameOf(row, layout_.sources.front()));
    if (isSummaryLabel(name)) return true;
    constexpr std::string_view ending = " Total";
    if (!name.ends_with(ending)) return false;
    const std::vector<std::string>& known = totals_.variants.all();
    const std::size_t variant =
        std::ranges::find(known, cleanName(name.substr(0, name.size() - ending.size()))) - known.begin();
    return variant < rows_.size() && (rows_[variant].all[0].sum.visitors == counts.point.visitors ||
                                      rows_[variant].all[1].sum.visitors == counts.comma.visitors);
}

void RowCounter::setAsideStray(const Row& row, Layout::Column column) {
    leaveOut(row, "not data");
    if (stray_ || (filledCells(row) == 1 && layout_.header.names.size() > 1) ||
        trimmed(row[0].text).starts_with('#'))
        return;
    try {
        refuse(row, column, "is neither a number nor yes or no");
    } catch (const InputError&) {
        stray_ = std::current_exception();
    }
}

bool RowCounter::fillBlank(const Row& row, Layout::Column column, double visitors) {
    if (!options_.blank)
        throw ImportQuestion(
            sheet_.placeOf(row.line),
            fmt::format("\"{}\" is blank. That may mean zero, or not known yet.", layout_.header.names[column]),
            "blank");
    if (options_.blank == ImportOptions::Blank::Skip) leaveOut(row, "a blank count", visitors);
    return options_.blank == ImportOptions::Blank::Zero;
}

void RowCounter::addVisitor(const Row& row, const Layout::Source& source) {
    const Cell cell = row[source.conversions];
    std::optional<bool> converted = parseOutcome(cell);
    if (!converted) {
        if (parseNumber(cell).valid() && filledCells(row) > 1)
            throw ImportQuestion(sheet_.placeOf(row.line),
                                 fmt::format("\"{}\" is not a yes or a no, so the rows are not single "
                                             "visitors. Which column holds the visitors?",
                                             cleanName(cell.text)),
                                 "visitors");
        if (!isBlankValue(cell.text) || row.cells.size() <= source.conversions || layout_.sources.size() > 1) {
            if (layout_.sources.size() == 1 || !isBlankValue(cell.text)) setAsideStray(row, source.conversions);
            return; // columns side by side may be of different lengths
        }
        if (!hasName(row)) return leaveOut(row, "no counts");
        if (filledCells(row) == 1 && !isKnownVariant(row)) return leaveOut(row, "not data");
        if (!fillBlank(row, source.conversions, 1)) return;
    }
    countVisitor(row, source, converted.value_or(false));
}

void RowCounter::countVisitor(const Row& row, const Layout::Source& source, bool converted) {
    if (const auto doubted = layout_.doubtedCounts; doubted && parseNumber(row[*doubted]).point > 1)
        throw ImportQuestion(sheet_.placeOf(row.line), "is each row one visitor, or does a column count them?",
                             "visitors",
                             {{ImportOptions::noColumn, "one row per visitor"},
                              {layout_.header.names[*doubted], layout_.header.names[*doubted]}});
    if (const auto key = keyOf(row, source, 1)) totals_.tallies.addVisitor(*key, converted);
}

bool RowCounter::isKnownVariant(const Row& row) {
    const std::vector<std::string>& known = totals_.variants.all();
    return !layout_.variant.empty() &&
           std::ranges::count(known, cleanName(keys_.nameOf(row, layout_.sources.front()))) > 0;
}

std::pair<double, double> RowCounter::readCount(const Row& row, Layout::Column column, bool whole) {
    Number number = parseNumber(row[column]);
    if (options_.decimal) (*options_.decimal == '.' ? number.comma : number.point).reset();
    for (std::optional<double>* reading : {&number.point, &number.comma})
        if (*reading) *reading = withoutRoundingNoise(**reading);
    if (!whole && mayBeMoney_) refuseMoney(row, column, number);
    if (whole && number.ambiguous()) keepWholeReadings(number, totals_.groupVotes);
    if (!number.valid()) refuse(row, column, "is not a number");
    vote(totals_.countVotes, number);
    if (number.ambiguous() && totals_.firstAmbiguousCell.empty())
        totals_.firstAmbiguousCell =
            fmt::format("{}, \"{}\"", sheet_.placeOf(row.line), cleanName(row[column].text));

    const double point = number.point ? *number.point : *number.comma;
    if (point < 0) refuse(row, column, "is negative, which no count can be");
    if (whole && point != std::floor(point)) refuse(row, column, "is not a whole number of visitors");
    return {point, number.comma.value_or(point)};
}

// A whole number of sales is a count, and one with cents is not.
void RowCounter::refuseMoney(const Row& row, Layout::Column column, const Number& number) const {
    const auto isWhole = [](std::optional<double> reading) {
        return reading && *reading == std::floor(*reading);
    };
    if (number.valid() && !isWhole(number.point) && !isWhole(number.comma))
        refuse(row, column, fmt::format("looks like money, and {}", onlyCountsAreRead));
}

RowCounts RowCounter::readCounts(const Row& row, const Layout::Source& source, bool noConversions,
                                 bool noVisitors) {
    RowCounts counts;
    if (!noVisitors)
        std::tie(counts.point.visitors, counts.comma.visitors) = readCount(row, *source.visitors, true);
    if (layout_.groupedOutcomes && !noConversions) {
        const auto converted = parseOutcome(row[source.conversions]);
        if (!converted) refuse(row, source.conversions, "is not a yes or a no");
        for (Counts* reading : {&counts.point, &counts.comma})
            reading->conversions = *converted ? reading->visitors : 0;
    } else if (!noConversions) {
        std::tie(counts.point.conversions, counts.comma.conversions) =
            readCount(row, source.conversions, false);
    }

    if (source.failuresOnly)
        for (Counts* reading : {&counts.point, &counts.comma}) reading->visitors += reading->conversions;
    return counts;
}

void RowCounter::addCounts(const Row& row, const Layout::Source& source) {
    const Cell conversions =
        layout_.groupedOutcomes ? row[source.conversions] : countIn(row, source.conversions);
    const Cell visitors = countIn(row, *source.visitors);
    const bool noConversions = isBlankValue(conversions.text);
    const bool noVisitors = isBlankValue(visitors.text);
    if (noConversions && noVisitors) return leaveOut(row, "no counts");
    if (!resemblesCount(visitors.text) && !resemblesCount(conversions.text) && !isValue(conversions) &&
        !isValue(visitors))
        return setAsideStray(row, noVisitors ? source.conversions : *source.visitors);
    checkWidth(row);

    const RowCounts counts = readCounts(row, source, noConversions, noVisitors);
    if (isSummary(row, counts)) return leaveOut(row, "a total");
    onlyFractions_ = onlyFractions_ && counts.point.conversions < 1;
    anyFraction_ = anyFraction_ || (counts.point.conversions > 0 && counts.point.visitors >= 50);

    const bool named = hasName(row) && !isPlaceholder(keys_.nameOf(row, source));
    const bool gapMatters =
        named && ((noConversions && counts.point.visitors > 0) || (noVisitors && counts.point.conversions > 0));
    if (!gapMatters ||
        fillBlank(row, noVisitors ? *source.visitors : source.conversions, counts.point.visitors))
        count(row, source, counts);
}

void RowCounter::count(const Row& row, const Layout::Source& source, const RowCounts& counts) {
    const auto key = keyOf(row, source, std::max(counts.point.visitors, counts.comma.visitors));
    if (!key) return;
    if (counts.point.failures() < 0 || counts.comma.failures() < 0)
        if (auto& places = totals_.excess[key->variant]; places.size() < 5)
            places.push_back(sheet_.placeOf(row.line));

    VariantRows& rows = rows_[key->variant];
    rows.all[0].append(Sequence::of(counts.point));
    rows.all[1].append(Sequence::of(counts.comma));
    if (const auto held = std::exchange(rows.last, std::nullopt)) totals_.tallies.add(held->key, held->counts);
    if (isBare(row, *key))
        (rows.all[0].rows == 1 ? rows.first : rows.last) = {*key, counts, row.line};
    else
        totals_.tallies.add(*key, counts);
}

bool RowCounter::isBare(const Row& row, const CellKey& key) const {
    if (layout_.date) return key.day == Dataset::none && !totals_.daysGivenUp;
    return layout_.variant.empty() && key.segment == Dataset::none &&
           std::ranges::all_of(row.cells, [](const Cell& cell) {
               return isBlankValue(cell.text) || isValue(cell) || cell.text.ends_with('%');
           });
}

void RowCounter::finish() {
    keys_.checkScopes();
    if (onlyFractions_ && anyFraction_ && !options_.conversions && options_.columns.empty()) {
        const std::string& column = layout_.header.names[layout_.sources.front().conversions];
        throw ImportQuestion(
            sheet_.title(),
            fmt::format("\"{}\" is always below 1, like a rate, and counts are needed.", column), "conversions",
            {{column, "they are counts"}});
    }
    for (const VariantRows& rows : rows_) {
        const auto isShare = [&](const std::optional<Bare>& bare, double parts) {
            const auto fits = [&](Counts row, Counts all) {
                return row.visitors > 0 && parts * row.visitors == all.visitors &&
                       std::abs(parts * row.conversions - all.conversions) < 0.1;
            };
            return bare &&
                   (fits(bare->counts.point, rows.all[0].sum) || fits(bare->counts.comma, rows.all[1].sum));
        };
        // With no dates, 1, 2, 3 may be running totals as well as a sum; the user is asked about those first.
        const bool possible = layout_.date || (rows.all[0].rows > 2 &&
                                               (!rows.all[0].isMonotone() || options_.runningTotals == false));
        const bool both = rows.all[0].rows > 3 && isShare(rows.first, 3) && isShare(rows.last, 3);
        for (const auto& [bare, place] :
             {std::pair{rows.first, Tallies::Place::First}, {rows.last, Tallies::Place::Last}}) {
            if (possible && (both || isShare(bare, 2)))
                totals_.leftOut.add(sheet_, bare->line, "equal to the sum of the other rows");
            else if (bare)
                totals_.tallies.add(bare->key, bare->counts, place);
        }
    }
}

std::vector<Dataset::Index> RowCounter::variants() const {
    std::vector<Dataset::Index> seen;
    for (Dataset::Index variant = 0; variant < rows_.size(); ++variant)
        if (rows_[variant].seen) seen.push_back(variant);
    return seen;
}

} // namespace banditlab
