#include "core/report/sweep_report.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/descriptions.h"
#include "core/report/glossary.h"
#include "core/report/study_summary.h"
#include "core/view/sentences.h"
#include "core/view/value_text.h"

namespace banditlab {
namespace {

std::string valueName(double value) {
    return std::isinf(value) ? "all" : compact(value);
}

} // namespace

std::string describe(SweptSetting setting) {
    return std::array{"Half-life (outcomes)", "Window (outcomes)", "Batch (users between updates)",
                      "Prior strength (visitors)"}[static_cast<std::size_t>(setting)];
}

std::string sweepSentence(const Sweep& sweep) {
    const RunningMean& best = sweep.regret[sweep.best()];
    std::vector<std::string> close;
    for (std::size_t i = 0; i < sweep.values.size(); ++i)
        if (i != sweep.best() && sweep.regret[i].mean() - best.mean() <=
                                     z95 * std::hypot(best.standardError(), sweep.regret[i].standardError()))
            close.push_back(valueName(sweep.values[i]));
    const double value = sweep.values[sweep.best()];
    return fmt::format("{} gives up least: {} conversions, over {}.{}",
                       std::isinf(value) ? "Remembering everything" : grouped(value), meanText(best),
                       counted(static_cast<double>(best.count()), "run"),
                       close.empty() ? "" : fmt::format(" Too close to call: {}.", fmt::join(close, ", ")));
}

Table sweepTable(const Sweep& sweep) {
    return {{{describe(sweep.setting)}, {"Given up", glossary::regret}, {""}},
            sweep.values.size(),
            [sweep](std::size_t i) {
                return Table::Row{
                    {valueName(sweep.values[i]), meanText(sweep.regret[i]), i == sweep.best() ? "best" : ""}};
            }};
}

Chart sweepChart(const Sweep& sweep) {
    const Interval whole{0, static_cast<double>(sweep.values.size() - 1)};
    Chart chart{.title = "Conversions given up, by setting",
                .x = {whole, Unit::Count, describe(sweep.setting), whole},
                .overTime = false,
                .name = "sweep",
                .help = glossary::sweepChart};
    chart.series = {{"", std::nullopt, Series::Style::Band, {}, false},
                    {"Given up", std::nullopt, Series::Style::Line, {}, false}};
    double top = 1;
    for (std::size_t i = 0; i < sweep.values.size(); ++i) {
        const auto x = static_cast<double>(i);
        const double mean = sweep.regret[i].mean();
        const double margin = sweep.regret[i].count() > 1 ? z95 * sweep.regret[i].standardError() : 0;
        chart.x.labels.push_back({x, valueName(sweep.values[i])});
        chart.series[0].points.push_back({x, mean + margin, mean - margin});
        chart.series[1].points.push_back({x, mean, 0, mean});
        top = std::max(top, mean + margin);
    }
    chart.y = followingAxis({0, top}, Unit::Count, {0, HUGE_VAL});
    chart.marks = {{static_cast<double>(sweep.best()), "Best"}};
    return chart;
}

Report sweepReport(const Sweep& sweep, const Scenario& scenario, const std::string& branch) {
    Report report{"Tuning a setting",
                  {fmt::format("{}, in the simulated experiment {}", describe(sweep.setting), mention(branch)),
                   sweepSentence(sweep)},
                  "“Given up” counts the conversions lost to showing a worse variant, so lower is better."};
    report.checks = {"Every value met the same simulated users. ± is the 95% interval of a mean."};
    report.addTable(sweepTable(sweep));
    report.charts = {sweepChart(sweep)};
    report.method = {{"Settings", settingsText(scenario)},
                     {"World", worldText(scenario, false)},
                     {"Random seed", std::to_string(scenario.seed)}};
    return report;
}

} // namespace banditlab
