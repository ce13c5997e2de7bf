#pragma once

#include <string>
#include <vector>

#include "core/view/chart.h"
#include "core/view/sentences.h"
#include "core/view/table.h"

// A whole result, for a reader who was not there. A report holds copies of all that it says.
namespace banditlab {

struct Report {
    struct Fact {
        std::string name;
        std::string text;
    };

    /// The top of a table.
    struct Excerpt {
        Table table;
        std::size_t allRows = 0;
    };

    std::string subject; ///< what kind of thing it reports on
    Headline verdict;
    std::string advice;        ///< what the verdict means for a decision
    std::string basis;         ///< what was counted, when, and what was left out; it may be empty
    Excerpt table;             ///< the main figures
    std::vector<Excerpt> more; ///< figures for specialists
    std::vector<Chart> charts; ///< every chart that there is, the most telling first; some may be empty
    std::vector<std::string> checks;
    std::vector<Fact> method; ///< enough to reproduce it, given the source file and the version

    /// Copies its first rows. Its technical columns, and any table after the first, go to `more`.
    void addTable(const Table& whole);
};

} // namespace banditlab
