#include "core/report/comparison_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "core/report/study_charts.h"
#include "core/report/study_summary.h"

namespace banditlab {

Report comparisonReport(const ComparisonResults& compared) {
    const auto& [request, study, audits] = compared;
    const Scenario first = onCommonGround(request.scenarios.front(), request.scenarios);
    Report report{"Comparison of simulated experiments", comparisonHeadline(study, request.names),
                  "“Given up” counts the conversions lost to showing a worse variant, so lower is better. The "
                  "figures are averages over simulated runs; a real experiment is a single run, and may fall "
                  "anywhere in the spread that the charts show."};
    report.checks = {
        "Every scenario met the same simulated users, to the same horizon. After a stop, the leader "
        "was shipped to everyone.",
        "± is the 95% interval of a mean, and not the spread between runs."};
    if (const std::string text = headStartText(first); !text.empty()) report.advice += ' ' + text;
    if (!study.sameRates) report.checks.emplace_back("The scenarios start with different true rates.");
    report.addTable(comparisonTable(study, request.names, audits));
    for (const StudyChartInfo& info : studyCharts)
        report.charts.push_back(studyChart(info.kind, study, request.names));
    for (std::size_t i = 0; i < request.names.size(); ++i)
        report.method.push_back({request.names[i], fmt::format("{} {}", settingsText(request.scenarios[i]),
                                                               worldText(request.scenarios[i], false))});
    report.method.push_back({"Random seed", std::to_string(first.seed)});
    report.method.push_back(
        {"Runs", fmt::format("{} of each, of {}", grouped(static_cast<double>(study.runs())),
                             counted(static_cast<double>(first.users), "user"))});
    return report;
}

} // namespace banditlab
