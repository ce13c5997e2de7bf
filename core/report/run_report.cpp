#include "core/report/run_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "core/report/run_summary.h"
#include "core/report/run_table.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"

namespace banditlab {

Report runEvidence(const std::shared_ptr<const RunView>& view, const RunView* rival,
                   const ChartOptions& options) {
    Report report;
    if (!view->stop)
        report.checks.emplace_back("No stop rule has fired, so the run has a leader and no winner.");
    for (const Alert& alert : view->alerts) report.checks.push_back(alertHistory(alert, *view));
    if (view->alerts.empty()) report.checks.emplace_back("No alert was raised.");

    report.addTable(runTable(view));
    IntervalCache intervals;
    for (const RunChartInfo& info : runCharts)
        report.charts.push_back(runChart(info.kind, *view, rival, options, intervals));
    return report;
}

Report runReport(const std::shared_ptr<const RunView>& view, const RunView* rival,
                 const ChartOptions& options) {
    const Scenario& scenario = *view->scenario;
    Report report = runEvidence(view, rival, options);
    report.subject = "Simulated experiment";
    report.verdict = runHeadline(*view, options.rollingWindow);
    report.advice = fmt::format(
        "After {}, {} had converted{}. This is one simulated run: with other luck, the same settings can end "
        "quite differently.",
        counted(static_cast<double>(view->now.users()), "user"),
        grouped(static_cast<double>(view->now.conversions)),
        options.hideTrueRates ? ""
                              : fmt::format("; always showing the best variant would have added about {}",
                                            plain(view->now.regret, 2)));
    if (!options.hideTrueRates) {
        const auto best = std::ranges::max_element(view->now.trueRates);
        report.advice += fmt::format(
            " The highest true rate is now {}, that of {}.", rateText(*best),
            mention(view->nameOf(view->now.reading.variants[best - view->now.trueRates.begin()].id)));
    }
    if (rival) report.advice += ' ' + rivalSentence(*view, *rival, options.rivalName, options.hideTrueRates);
    if (const std::string text = headStartText(scenario); !text.empty()) report.advice += ' ' + text;

    report.method = {{"Settings", settingsText(scenario)},
                     {"World", worldText(scenario, options.hideTrueRates)},
                     {"Random seed", std::to_string(scenario.seed)}};
    report.method.push_back({"Run", fmt::format("Number {}, at user {} of {}", scenario.run,
                                                grouped(static_cast<double>(view->now.users())),
                                                grouped(static_cast<double>(scenario.users)))});
    return report;
}

} // namespace banditlab
