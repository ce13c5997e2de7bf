#pragma once

#include "core/import/filter.h"
#include "core/import/header.h"

namespace banditlab {

inline constexpr auto betweenNameParts = " / ";
inline constexpr auto onlyCountsAreRead = "only counts of visitors who did or did not convert can be analysed";

/// Which columns of one sheet hold what.
struct Layout {
    using Column = std::size_t;

    /// Counts for the variant that this name, if any, and the variant columns name together.
    struct Source {
        std::optional<std::string> name;
        Column conversions = 0;
        std::optional<Column> visitors; ///< none for one row per visitor
        bool failuresOnly = false;      ///< that column leaves out those who converted
    };
    struct ColumnFilter {
        Column column = 0;
        Filter filter;
    };
    /// It could hold the variants, and was passed over for having this one value in the sample.
    struct Constant {
        Column column = 0;
        std::string value;
    };

    Header header;
    std::vector<Column> variant;
    std::vector<Source> sources;
    /// Whether each row is a number of visitors who all had one outcome: "A, yes, 120".
    bool groupedOutcomes = false;
    std::optional<Column> date;
    std::optional<Column> segment;
    std::vector<ColumnFilter> filters;
    std::vector<Constant> constants;
    std::vector<Column> scopes;       ///< each must hold one value, or experiments or metrics would be mixed
    std::vector<Column> unusedGroups; ///< each has a few values that recur, and could have been the segment
    /// It has a name for visitors, and was passed over for holding only 0 and 1.
    std::optional<Column> doubtedCounts;

    /// The columns that say which variant, day and segment a row belongs to.
    std::vector<Column> keyColumns() const;
    std::vector<Column> countColumns() const;
};

/// The sheet lacks a column that is needed. Where a workbook has other sheets, it is only skipped.
class MissingColumn : public ImportQuestion {
public:
    using ImportQuestion::ImportQuestion;
};

/// A sheet's first rows below its header.
struct FirstRows {
    std::span<const KeptRow> rows;
    bool isWholeSheet = false;
};

/// Follows the options, and guesses the rest from the header and the first rows. The roles are
/// written to `chosen` as they are settled, so it is of use even if a question follows.
Layout chooseLayout(const Sheet& sheet, Header header, FirstRows sample, const ImportOptions& options,
                    bool severalFiles, ImportOptions& chosen);

} // namespace banditlab
