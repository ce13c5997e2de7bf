#include "core/import/row_counter.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/import/labels.h"
#include "core/import/vocabulary.h"

namespace banditlab {
namespace {

/// From this many visitors on, conversions between 0 and 1 look like a rate.
constexpr double fewestVisitorsForARate = 50;
constexpr std::size_t mostExcessRowsListed = 5;

/// A count that is merged over several rows belongs to the first, or it would be counted again.
Cell countIn(const Row& row, Layout::Column column) {
    return row[column].merged ? Cell() : row[column];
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
      reader_(sheet_, layout_, options, totals),
      unlabelledTotals_(sheet_, layout_, options, totals),
      usedColumns_(layout_.keyColumns()) {
    std::ranges::copy(layout_.countColumns(), std::back_inserter(usedColumns_));
    for (const Layout::ColumnFilter& own : layout_.filters) usedColumns_.push_back(own.column);
    for (const Layout::Source& source : layout_.sources) {
        const std::string& header = layout_.header.names[source.conversions];
        totals_.namedCumulative = totals_.namedCumulative || soundsCumulative(header);
        totals_.namedPerPeriod = totals_.namedPerPeriod || soundsPerPeriod(header);
    }
}

std::optional<CellKey> RowCounter::keyOf(const Row& row, const Layout::Source& source, double visitors) {
    if (errorIfDataFollows_) std::rethrow_exception(errorIfDataFollows_);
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
    if (key.variant >= variantSeen_.size()) variantSeen_.resize(key.variant + 1);
    variantSeen_[key.variant] = true;
    return key;
}

void RowCounter::refuseBrokenCells(const Row& row) const {
    for (const Layout::Column column : usedColumns_) {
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
    if (variant >= variantSeen_.size()) return false;
    const RowCounts sum = unlabelledTotals_.sumOf(variant);
    return sum.point.visitors == counts.point.visitors || sum.comma.visitors == counts.comma.visitors;
}

void RowCounter::leaveOutNonData(const Row& row, Layout::Column column) {
    leaveOut(row, "not data");
    const bool isNote =
        (filledCells(row) == 1 && layout_.header.names.size() > 1) || trimmed(row[0].text).starts_with('#');
    if (errorIfDataFollows_ || isNote) return;
    try {
        refuse(row, column, "is neither a number nor yes or no");
    } catch (const InputError&) {
        errorIfDataFollows_ = std::current_exception();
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
    if (const std::optional<bool> converted = parseOutcome(cell)) return countVisitor(row, source, *converted);
    if (parseNumber(cell).valid() && filledCells(row) > 1)
        throw ImportQuestion(sheet_.placeOf(row.line),
                             fmt::format("\"{}\" is not a yes or a no, so the rows are not single "
                                         "visitors. Which column holds the visitors?",
                                         cleanName(cell.text)),
                             "visitors");
    if (!isBlankValue(cell.text)) return leaveOutNonData(row, source.conversions);
    if (layout_.sources.size() > 1) return; // columns side by side may be of different lengths
    if (row.cells.size() <= source.conversions) return leaveOutNonData(row, source.conversions);
    if (!hasName(row)) return leaveOut(row, "no counts");
    if (filledCells(row) == 1 && !isKnownVariant(row)) return leaveOut(row, "not data");
    if (fillBlank(row, source.conversions, /*visitors=*/1)) countVisitor(row, source, /*converted=*/false);
}

void RowCounter::countVisitor(const Row& row, const Layout::Source& source, bool converted) {
    if (const auto doubted = layout_.doubtedCounts; doubted && parseNumber(row[*doubted]).point > 1)
        throw ImportQuestion(sheet_.placeOf(row.line), "is each row one visitor, or does a column count them?",
                             "visitors",
                             {{ImportOptions::noColumn, "one row per visitor"},
                              {layout_.header.names[*doubted], layout_.header.names[*doubted]}});
    if (const auto key = keyOf(row, source, /*visitors=*/1)) totals_.tallies.addVisitor(*key, converted);
}

bool RowCounter::isKnownVariant(const Row& row) {
    const std::vector<std::string>& known = totals_.variants.all();
    return !layout_.variant.empty() &&
           std::ranges::count(known, cleanName(keys_.nameOf(row, layout_.sources.front()))) > 0;
}

void RowCounter::addCounts(const Row& row, const Layout::Source& source) {
    const Cell conversions =
        layout_.groupedOutcomes ? row[source.conversions] : countIn(row, source.conversions);
    const Cell visitors = countIn(row, *source.visitors);
    const BlankCounts blank{.conversions = isBlankValue(conversions.text),
                            .visitors = isBlankValue(visitors.text)};
    if (blank.conversions && blank.visitors) return leaveOut(row, "no counts");
    if (!resemblesCount(visitors.text) && !resemblesCount(conversions.text) && !isValue(conversions) &&
        !isValue(visitors))
        return leaveOutNonData(row, blank.visitors ? source.conversions : *source.visitors);
    checkWidth(row);

    const RowCounts counts = reader_.read(row, source, blank);
    if (isSummary(row, counts)) return leaveOut(row, "a total");
    onlyFractions_ = onlyFractions_ && counts.point.conversions < 1;
    anyFraction_ =
        anyFraction_ || (counts.point.conversions > 0 && counts.point.visitors >= fewestVisitorsForARate);

    const bool named = hasName(row) && !isPlaceholder(keys_.nameOf(row, source));
    const bool gapMatters = named && ((blank.conversions && counts.point.visitors > 0) ||
                                      (blank.visitors && counts.point.conversions > 0));
    if (!gapMatters ||
        fillBlank(row, blank.visitors ? *source.visitors : source.conversions, counts.point.visitors))
        count(row, source, counts);
}

void RowCounter::count(const Row& row, const Layout::Source& source, const RowCounts& counts) {
    const auto key = keyOf(row, source, std::max(counts.point.visitors, counts.comma.visitors));
    if (!key) return;
    if (counts.point.failures() < 0 || counts.comma.failures() < 0)
        if (auto& places = totals_.excess[key->variant]; places.size() < mostExcessRowsListed)
            places.push_back(sheet_.placeOf(row.line));
    unlabelledTotals_.add(row, *key, counts);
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
    unlabelledTotals_.finish();
}

std::vector<Dataset::Index> RowCounter::variants() const {
    std::vector<Dataset::Index> seen;
    for (Dataset::Index variant = 0; variant < variantSeen_.size(); ++variant)
        if (variantSeen_[variant]) seen.push_back(variant);
    return seen;
}

} // namespace banditlab
