#include "core/import/import_totals.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "core/base/limits.h"
#include "core/base/number_text.h"
#include "core/base/require.h"
#include "core/import/labels.h"
#include "core/import/overlaps.h"
#include "core/import/spellings.h"
#include "core/tables/cell_values.h"

namespace banditlab {
namespace {

using Index = Dataset::Index;
using Cells = std::map<CellKey, Counts>;

char chooseDecimalMark(const ImportTotals& totals) {
    if (!totals.tallies.differ()) return '.';
    if (const auto mark = totals.countVotes.verdict()) return *mark;
    if (const auto mark = totals.groupVotes.verdict()) return *mark;
    if (const auto mark = totals.otherVotes.verdict(); mark && !totals.countVotes.point) return *mark;
    throw ImportQuestion(totals.firstAmbiguousCell,
                         "this reads two ways, and nothing else in the table settles it.", "decimal");
}

/// Sets the periods, and returns each day's place among them; nothing if the dates are not used.
std::vector<Index> choosePeriods(ImportTotals& totals, const ImportOptions& options, const DateReading& reading,
                                 Dataset& data) {
    if (reading.unreadable) {
        const std::string& place = totals.dayPlaces[*reading.unreadable];
        const std::string cause = fmt::format("\"{:.60}\" is not a date that fits the rest of its column",
                                              totals.days.all()[*reading.unreadable]);
        if (options.date) throw InputError(place, cause);
        totals.notes.push_back(fmt::format("The dates were not used. In {}, {}.", place, cause));
    }
    std::map<double, std::string> labels;
    for (const Dataset::Period& day : reading.days) labels.emplace(day.day, day.label);
    for (const auto& [day, label] : labels) data.periods.push_back({label, day});
    std::vector<Index> places;
    for (const Dataset::Period& day : reading.days)
        places.push_back(static_cast<Index>(
            std::ranges::lower_bound(data.periods, day.day, {}, &Dataset::Period::day) - data.periods.begin()));
    return places;
}

/// Each variant's rows, in each segment, in order of time; within a period they go from lowest to highest.
using Series = std::map<CellKey, std::map<Index, Sequence>>;

Series inOrderOfTime(const Tally& tally, const std::vector<Index>& periods) {
    Series series;
    for (const auto& [key, rows] : periods.empty() ? tally.series : tally.cells) {
        Sequence rising = rows;
        if (rows.isMonotone())
            rising = {.sum = rows.sum, .first = rows.lowest(), .last = rows.highest(), .rows = rows.rows};
        series[{key.variant, Dataset::none, key.segment}][key.periodIn(periods)].append(rising);
    }
    return series;
}

Sequence joined(const std::map<Index, Sequence>& periods) {
    Sequence all;
    for (const auto& [period, rows] : periods) all.append(rows);
    return all;
}

// A variant that came late has too few rows to tell, so two others may speak for it.
bool mayBeRunningTotals(const Series& series) {
    constexpr std::int64_t fewestRowsToTell = 3;
    bool conversionsGrow = false;
    std::size_t growing = 0;
    for (const auto& [key, periods] : series) {
        const Sequence all = joined(periods);
        const bool longEnough = all.rows >= fewestRowsToTell;
        if (!all.neverFalls || (longEnough && all.last.visitors == all.first.visitors)) return false;
        if (longEnough) ++growing;
        conversionsGrow = conversionsGrow || all.last.conversions > all.first.conversions;
    }
    return conversionsGrow && growing >= std::min<std::size_t>(2, series.size());
}

void askAboutRunningTotals(const Tally& tally, const Series& series, const DateReading& dates,
                           const ImportOptions& options, const std::string& source, ImportTotals& totals) {
    const auto hasSeveralRows = [](const auto& entry) { return joined(entry.second).rows > 1; };
    const bool rising = (mayBeRunningTotals(series) && !totals.namedPerPeriod) ||
                        (totals.namedCumulative && std::ranges::any_of(series, hasSeveralRows));
    if (dates.ambiguous && !rising && !series.empty() && options.runningTotals != false) {
        Dataset unused;
        const DateReading otherWay = readDates(totals.days.all(), opposite(dates.order));
        if (mayBeRunningTotals(inOrderOfTime(tally, choosePeriods(totals, options, otherWay, unused))))
            throw ImportQuestion(
                source, "the dates read two ways, and in one of them the counts look like running totals.",
                "date-order");
    }
    if (dates.ambiguous)
        totals.notes.push_back(
            fmt::format("Dates were read with the {} first. The other way changes their order, and no figure.",
                        dates.order == DateOrder::DayFirst ? "day" : "month"));
    if (rising && !options.runningTotals)
        throw ImportQuestion(
            source, "the counts look as if each row includes those before it. Are they running totals?",
            "running-totals");
}

Cells increments(const Series& series, const std::vector<std::string>& names, const std::string& source) {
    Cells cells;
    for (const auto& [key, periods] : series) {
        if (!joined(periods).neverFalls)
            throw InputError(
                source, fmt::format("the counts of \"{}\" both rise and fall, so they are not running totals",
                                    names[key.variant]));
        Counts before;
        for (const auto& [period, rows] : periods) {
            cells[{key.variant, period, key.segment}] = rows.last - before;
            before = rows.last;
        }
    }
    return cells;
}

Cells sums(const Tally& tally, const std::vector<Index>& periods) {
    Cells cells;
    for (const auto& [key, rows] : tally.cells) {
        Counts& cell = cells[{key.variant, key.periodIn(periods), key.segment}];
        cell = cell + rows.sum;
    }
    return cells;
}

// A row with no segment that equals the sum of that day's segments is their total. It sorts just after them.
void dropSubtotals(Cells& cells, ImportTotals& totals) {
    constexpr double conversionsTolerance = 0.5; // unlike visitors, they need not be whole
    const std::size_t before = cells.size();
    Counts sum;
    CellKey previous;
    for (auto cell = cells.begin(); cell != cells.end();) {
        if (cell->first.variant != previous.variant || cell->first.day != previous.day) sum = {};
        previous = cell->first;
        const bool isTotal = cell->first.segment == Dataset::none && sum.visitors > 0 &&
                             sum.visitors == cell->second.visitors &&
                             std::abs(sum.conversions - cell->second.conversions) < conversionsTolerance;
        sum = sum + cell->second;
        cell = isTotal ? cells.erase(cell) : std::next(cell);
    }
    if (cells.size() < before)
        totals.notes.push_back(fmt::format("Left out {} for no one segment, equal to the sum of the segments.",
                                           counted(static_cast<double>(before - cells.size()), "row")));
}

// A flag service reports users outside the experiment under such names. But false is a variant beside true, and
// any of them is where there would otherwise be nothing to compare.
void settleNotEnrolled(Dataset& data, const ImportOptions& options) {
    const bool anyTrue = std::ranges::any_of(
        data.variants, [](const std::string& name) { return parseFlag(name) == true && name.size() > 1; });
    std::vector<std::size_t> doubted;
    std::vector<std::string> names;
    for (std::size_t i = 0; i < data.variants.size(); ++i) {
        if (!mayMeanNotEnrolled(data.variants[i]) || (anyTrue && parseFlag(data.variants[i]))) continue;
        doubted.push_back(i);
        names.push_back('"' + data.variants[i] + '"');
    }
    if (doubted.empty() || options.keepNotEnrolled == true) return;
    if (!options.keepNotEnrolled.has_value() && data.variants.size() - doubted.size() > 1)
        throw ImportQuestion(data.source,
                             fmt::format("{} may be a variant, or users who were not in the experiment.",
                                         fmt::join(names, " or ")),
                             "not-enrolled");
    if (!options.keepNotEnrolled.has_value()) return;
    // Each removal moves the later variants down by one.
    for (std::size_t removed = 0; removed < doubted.size(); ++removed)
        data.removeVariant(doubted[removed] - removed);
}

void checkTotals(const Dataset& data, ImportTotals& totals) {
    for (const auto& [name, sum] : data.totals()) {
        const Counts counts = Counts::of(sum);
        const auto& places = totals.excess[totals.variants.numberOf(name)];
        if (counts.conversions > counts.visitors)
            throw InputError(
                fmt::format("{}", fmt::join(places, "; ")),
                fmt::format(
                    "the variant \"{}\" has more conversions ({}) than visitors ({}); are the columns swapped?",
                    name, plain(counts.conversions, 12), grouped(counts.visitors)));
        requireRange(fmt::format("{}: the visitors of \"{}\"", data.source, name), counts.visitors, 0,
                     limits::users);
    }
}

} // namespace

Dataset settle(ImportTotals& totals, const ImportOptions& options, const std::string& source) {
    Tally tally = totals.tallies.with(chooseDecimalMark(totals));
    Dataset data{.variants = totals.variants.all(), .source = source};
    mergeSpellings(data.variants, tally, options.ignoreCase, totals.notes);
    if (!totals.segmentsGivenUp) data.segments = totals.segments.all();
    const DateReading dates =
        totals.daysGivenUp ? DateReading() : readDates(totals.days.all(), options.dateOrder);
    const std::vector<Index> periods = choosePeriods(totals, options, dates, data);
    mergeFiles(tally, periods, data, options, totals);

    const Series series = tally.series.empty() ? Series() : inOrderOfTime(tally, periods);
    askAboutRunningTotals(tally, series, dates, options, source, totals);
    Cells cells = options.runningTotals.value_or(false) && !series.empty()
                      ? increments(series, data.variants, source)
                      : sums(tally, periods);
    dropSubtotals(cells, totals);
    if (!totals.everyone.empty() && !data.segments.empty() &&
        std::ranges::any_of(cells, [](const auto& cell) { return cell.first.segment == Dataset::none; }))
        throw ImportQuestion(source, "one segment is everyone, and the others overlap it.", "where",
                             {{totals.everyone, "use everyone alone"}});
    Cells kept;
    for (const auto& [key, counts] : cells) {
        Counts& cell = kept[{key.variant, key.day, data.segments.empty() ? Dataset::none : key.segment}];
        cell = cell + counts;
    }
    for (const auto& [key, counts] : kept)
        data.cells.push_back({key.variant, key.day, key.segment, counts.totals()});
    for (const auto& [name, visitors] : totals.placeholders) data.provenance.noteRemoved(name, visitors);
    settleNotEnrolled(data, options);
    checkTotals(data, totals);
    return data;
}

} // namespace banditlab
