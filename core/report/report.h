#pragma once

#include "core/report/phrases.h"
#include "core/report/run_charts.h"
#include "core/report/table.h"
#include "core/stats/findings.h"
#include "core/study/compared.h"
#include "core/study/plan.h"
#include "core/study/sweep.h"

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
};

Report analysisReport(const Findings& findings, const Dataset& data);
/// The view needs a trace. The rival may be null.
Report runReport(const std::shared_ptr<const RunView>& view, const RunView* rival, const ChartOptions& options);
Report comparisonReport(const Compared& compared);
Report planReport(const Plan& plan);
Report sweepReport(const Sweep& sweep, const Scenario& scenario, const std::string& branch);

} // namespace banditlab
