#include "core/import/count_reader.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/import/row_keys.h"
#include "core/import/vocabulary.h"

namespace banditlab {
namespace {

/// 1,000 x 1.1 is 1100.0000000000002 to a computer.
double withoutRoundingNoise(double value) {
    constexpr double relativeNoise = 1e-13;
    return std::abs(value - std::round(value)) <= relativeNoise * value ? std::round(value) : value;
}

bool isWholeReading(std::optional<double> reading) {
    return reading && *reading == std::floor(*reading);
}

void vote(MarkVotes& votes, const Number& number) {
    if (number.point && !number.comma) votes.point = true;
    if (number.comma && !number.point) votes.comma = true;
}

/// 20,127 visitors are twenty thousand. Only 20.000 could be either, and so is left to the table's votes.
void keepWholeReadings(Number& number, MarkVotes& votes) {
    if (!isWholeReading(number.point)) number.point.reset();
    if (!isWholeReading(number.comma)) number.comma.reset();
    if (!number.ambiguous()) return;
    if (number.point > number.comma)
        votes.point = true;
    else
        votes.comma = true;
}

} // namespace

CountReader::CountReader(const Sheet& sheet, const Layout& layout, const ImportOptions& options,
                         ImportTotals& totals)
    : sheet_(sheet), layout_(layout), options_(options), totals_(totals) {
    for (const Layout::Source& source : layout.sources)
        if (mayBeMoney(layout.header.names[source.conversions])) mayBeMoney_ = true;
}

void CountReader::survey(const Row& row) {
    const std::vector<Layout::Column> keys = layout_.keyColumns();
    for (Layout::Column column = 0; column < row.cells.size(); ++column) {
        Cell cell = row[column];
        if (std::ranges::count(keys, column) > 0) continue;
        if (cell.text.ends_with('%')) cell.text.remove_suffix(1);
        vote(totals_.otherVotes, parseNumber(cell));
    }
}

RowCounts CountReader::read(const Row& row, const Layout::Source& source, BlankCounts blank) {
    Readings visitors = blank.visitors ? Readings() : readCell(row, *source.visitors, Kind::Visitors);
    const Readings conversions =
        blank.conversions ? Readings() : readConversions(row, source.conversions, visitors);
    if (source.failuresOnly) {
        visitors.point += conversions.point;
        visitors.comma += conversions.comma;
    }
    return {.point = {conversions.point, visitors.point}, .comma = {conversions.comma, visitors.comma}};
}

CountReader::Readings CountReader::readConversions(const Row& row, Layout::Column column, Readings visitors) {
    if (!layout_.groupedOutcomes) return readCell(row, column, Kind::Conversions);
    const std::optional<bool> converted = parseOutcome(row[column]);
    if (!converted) refuse(row, column, "is not a yes or a no");
    return *converted ? visitors : Readings();
}

CountReader::Readings CountReader::readCell(const Row& row, Layout::Column column, Kind kind) {
    Number number = parseNumber(row[column]);
    if (options_.decimal == '.')
        number.comma.reset();
    else if (options_.decimal)
        number.point.reset();
    for (std::optional<double>* reading : {&number.point, &number.comma})
        if (*reading) *reading = withoutRoundingNoise(**reading);
    if (kind == Kind::Conversions && mayBeMoney_) refuseMoney(row, column, number);
    if (kind == Kind::Visitors && number.ambiguous()) keepWholeReadings(number, totals_.groupVotes);
    if (!number.valid()) refuse(row, column, "is not a number");
    vote(totals_.countVotes, number);
    if (number.ambiguous() && totals_.firstAmbiguousCell.empty())
        totals_.firstAmbiguousCell =
            fmt::format("{}, \"{}\"", sheet_.placeOf(row.line), cleanName(row[column].text));

    const double point = number.point ? *number.point : *number.comma;
    if (point < 0) refuse(row, column, "is negative, which no count can be");
    if (kind == Kind::Visitors && !isWholeReading(point))
        refuse(row, column, "is not a whole number of visitors");
    return {point, number.comma.value_or(point)};
}

// A whole number of sales is a count, and one with cents is not.
void CountReader::refuseMoney(const Row& row, Layout::Column column, const Number& number) const {
    if (number.valid() && !isWholeReading(number.point) && !isWholeReading(number.comma))
        refuse(row, column, fmt::format("looks like money, and {}", onlyCountsAreRead));
}

void CountReader::refuse(const Row& row, Layout::Column column, std::string_view cause) const {
    refuseCell(sheet_, layout_, row, column, cause);
}

} // namespace banditlab
