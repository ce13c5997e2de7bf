#pragma once

#include <map>
#include <set>

#include "core/import/filter.h"
#include "core/import/import_options.h"
#include "core/import/left_out.h"
#include "core/import/numbered_names.h"
#include "core/import/tally.h"

namespace banditlab {

/// What a table's numbers say about its decimal mark.
struct MarkVotes {
    bool point = false;
    bool comma = false;

    std::optional<char> verdict() const {
        if (point == comma) return std::nullopt;
        return point ? '.' : ',';
    }
};

/// Whether any row had the value that a filter names, so that a slip of the hand does not pass unseen.
struct FilterUse {
    Filter filter;
    bool valueFound = false;
    std::set<std::string, std::less<>> others; ///< a few that were seen before it
};

/// All that has been gathered from the sheets of one import, before the choices that need the whole of it.
struct ImportTotals {
    NumberedNames variants;
    NumberedNames days;
    NumberedNames segments;
    Tallies tallies;
    LeftOutLog leftOut;
    std::vector<std::string> notes;
    std::vector<std::string> files; ///< the last is being read
    std::vector<FilterUse> filters;
    std::map<std::string, NumberedNames> scopes; ///< by folded header: the experiments or metrics seen
    std::map<std::string, double> placeholders;  ///< the visitors under each name such as (not set)
    std::int64_t hiddenRowsCounted = 0;

    MarkVotes countVotes;           ///< from the columns of counts
    MarkVotes groupVotes;           ///< from visitors such as 1,000, which are far likelier a thousand than one
    MarkVotes otherVotes;           ///< from the other columns' first rows
    std::string firstAmbiguousCell; ///< its place and its text
    std::vector<std::string> dayPlaces; ///< where each first appears
    /// The places of a variant's first few rows with more conversions than visitors.
    std::map<Dataset::Index, std::vector<std::string>> excess;
    std::string everyone;         ///< "column=value", if a segment such as "All" was seen
    bool namedCumulative = false; ///< a header says that the conversions are running totals
    bool namedPerPeriod = false;  ///< a header says that they are not
    /// A column that was only guessed is given up if it proves not to be dates, or not a few segments.
    bool daysGivenUp = false;
    bool segmentsGivenUp = false;
};

/// Settles the decimal mark, the dates, overlapping files and running totals. Throws InputError or
/// ImportQuestion.
Dataset settle(ImportTotals& totals, const ImportOptions& options, const std::string& source);

} // namespace banditlab
