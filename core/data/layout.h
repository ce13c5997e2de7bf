#pragma once

#include "core/data/header.h"

namespace banditlab {

/// Which columns of one sheet hold what.
struct Layout {
    using Column = std::size_t;

    /// Counts for the variant named here or, if there is no name, in the variant column.
    struct Source {
        std::optional<std::string> name;
        Column conversions = 0;
        std::optional<Column> visitors; ///< none for one row per visitor
        bool failuresOnly = false;      ///< that column leaves out those who converted
    };
    struct Filter {
        Column column = 0;
        std::string value;
    };

    Header header;
    std::optional<Column> variant;
    std::vector<Source> sources;
    /// Whether each row is a number of visitors who all had one outcome: "A, yes, 120".
    bool groupedOutcomes = false;
    std::optional<Column> date;
    std::optional<Column> segment;
    std::vector<Filter> filters;
    std::vector<Column> scopes; ///< each must hold one value, or experiments or metrics would be mixed
    std::optional<Column>
        doubtedCounts; ///< has a name for visitors, and was passed over for holding only 0 and 1
};

/// The sheet lacks a column that is needed. Where a workbook has other sheets, it is only skipped.
class MissingColumn : public ImportQuestion {
public:
    using ImportQuestion::ImportQuestion;
};

/// Follows the options, and guesses the rest from the header and the sample's rows below it. The roles are
/// written to `chosen` as they are settled, so it is of use even if a question follows.
Layout chooseLayout(const Sheet& sheet, Header header, std::span<const KeptRow> sample,
                    const ImportOptions& options, bool severalFiles, ImportOptions& chosen);

} // namespace banditlab
