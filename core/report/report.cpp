#include "core/report/report.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/analysis_charts.h"
#include "core/report/analysis_notes.h"
#include "core/report/analysis_report.h"
#include "core/report/plan_report.h"
#include "core/report/run_report.h"
#include "core/report/study_report.h"

namespace banditlab {
namespace {

constexpr std::size_t mostRows = 16;
constexpr std::size_t mostEventsListed = 12;

/// Copies the first rows. Columns with these titles go to a second table, for the specialists.
void setTables(Report& report, const Table& table, const std::vector<std::string_view>& technical) {
    const auto excerpt = [&](bool wantTechnical) {
        const auto wanted = [&](std::size_t column) {
            return column == 0 ||
                   (std::ranges::count(technical, table.columns[column].title) > 0) == wantTechnical;
        };
        Table part;
        for (std::size_t column = 0; column < table.columns.size(); ++column)
            if (wanted(column)) part.columns.push_back(table.columns[column]);
        std::vector<Table::Row> rows;
        for (std::size_t i = 0; i < std::min(table.rowCount, mostRows); ++i) {
            Table::Row& row = rows.emplace_back(table.row(i));
            for (std::size_t column = 0; std::string & cell : std::exchange(row.cells, {}))
                if (wanted(column++)) row.cells.push_back(std::move(cell));
        }
        return Report::Excerpt{withRows(std::move(part), std::move(rows)), table.rowCount};
    };
    (report.table.allRows == 0 ? report.table : report.more.emplace_back()) = excerpt(false);
    if (Report::Excerpt rest = excerpt(true); rest.table.columns.size() > 1)
        report.more.push_back(std::move(rest));
}

std::string adviceOn(const Findings& findings) {
    const Analysis& analysis = findings.analysis;
    const std::string leader = fmt::format("“{:.300}”", analysis.variants[analysis.leader].name);
    if (analysis.split.mismatch) return "Do not act on these figures until the uneven split is explained.";
    if (analysis.winner)
        return fmt::format(
            "The evidence supports choosing {}{}. That holds for one look at a finished experiment: one that "
            "was "
            "stopped because it looked good is less sure than it seems.",
            leader, segmentReversal(findings) ? " overall, but not for everyone" : "");
    if (heldUpWinner(analysis))
        return "Give more traffic to what has had little, or take it out and analyse the rest.";
    if (!analysis.leaderHasData() || analysis.tied) return "Collect more data before choosing.";
    return fmt::format(
        "The gap may be luck, so more data would help. If a choice must be made now, {} is the best bet.",
        leader);
}

std::string splitCheck(const Analysis& analysis) {
    if (analysis.options.anySplit) return "The check of the traffic's split was turned off.";
    if (analysis.options.split.empty())
        return analysis.split.mismatch
                   ? "The traffic does not fit an even split, though it is close to one."
                   : "No planned split was given, so the traffic was not checked against one.";
    return analysis.split.mismatch ? "The traffic does not fit the planned split."
                                   : "The traffic fits the planned split.";
}

std::string basisOf(const Analysis& analysis, const Dataset& data) {
    std::vector<std::string> sentences = provenanceNotes(data.provenance);
    if (data.periods.size() > 1)
        sentences.insert(sentences.begin(), fmt::format("The data runs from {} to {}.",
                                                        data.periods.front().label, data.periods.back().label));
    std::ranges::copy(unjudgedNotes(analysis), std::back_inserter(sentences));
    if (analysis.options.anySplit) sentences.push_back(splitCheck(analysis));
    return fmt::format("{}", fmt::join(sentences, " "));
}

std::string priorText(Beta prior) {
    return describe(prior) == betaText(prior) ? betaText(prior)
                                              : fmt::format("{}: {}", describe(prior), betaText(prior));
}

std::string settingsText(const Settings& settings) {
    return fmt::format("{}. Memory: {}. Feedback: {}. Stop rule: {}. Traffic: {}. Rates: {}. Prior: {}.",
                       describe(settings.policy), describe(settings.memory), describe(settings.feedback),
                       describe(settings.stop), describe(settings.traffic), describe(settings.cycles),
                       priorText(settings.prior));
}

std::string listed(std::vector<std::string> items) {
    const std::size_t all = items.size();
    items.resize(std::min(all, mostEventsListed));
    if (all > items.size())
        items.push_back(fmt::format("and {} more", grouped(static_cast<double>(all - items.size()))));
    return fmt::format("{}", fmt::join(items, "; "));
}

std::string worldText(const Scenario& scenario, bool hideTrueRates) {
    std::vector<std::string> rates;
    for (const VariantSpec& variant : scenario.variants)
        rates.push_back(fmt::format("{} {}%", mention(variant.name), plain(100 * variant.rate)));
    std::vector<std::string> events;
    for (const auto& [at, change] : scenario.events)
        if (!hideTrueRates || !revealsRates(change))
            events.push_back(
                fmt::format("at user {}, {:.80}", grouped(static_cast<double>(at)), describe(change)));
    return fmt::format("True rates: {}. Events: {}.", hideTrueRates ? "hidden" : listed(rates),
                       events.empty() ? "none" : listed(events));
}

} // namespace

Report analysisReport(const Findings& findings, const Dataset& data) {
    const Analysis& analysis = findings.analysis;
    Report report{"Experiment analysis", verdict(findings), adviceOn(findings)};
    report.advice += fmt::format(" Here a {} rate is better, and lifts are against {}.",
                                 analysis.options.goal == Goal::Highest ? "higher" : "lower",
                                 mention(analysis.variants[analysis.control].name));
    report.checks = notes(findings, data);
    // A verdict that differs from the plain totals must say so where it is read.
    if (findings.pooled) report.advice += ' ' + whyAdjusted(findings, data);
    report.basis = basisOf(analysis, data);
    if (!analysis.split.uneven || analysis.options.anySplit) report.checks.push_back(splitCheck(analysis));
    if (findings.priors.agrees()) report.checks.emplace_back("The three usual priors give the same verdict.");
    if (data.hasBreakdown() && !findings.pooled && analysis.hasComparison())
        report.checks.emplace_back("Changes between dates or segments do not distort the totals.");
    report.checks.insert(report.checks.end(), data.notes.begin(), data.notes.end());

    setTables(report, analysisTable(findings), {"Beats control", "p-value", "Expected loss"});
    if (!findings.segments.empty()) setTables(report, segmentTable(findings, data), {});
    for (const AnalysisChartInfo& info : analysisCharts)
        if (!info.needsDates || !findings.history.empty())
            report.charts.push_back(analysisChart(info.kind, findings, data));
    std::ranges::stable_partition(report.charts, [](const Chart& chart) { return chart.name == "prob-best"; });

    report.method = {
        {"Model", findings.pooled
                      ? "A Beta posterior for each conversion rate, compared within periods and segments."
                      : "A Beta posterior for each conversion rate."},
        {"Prior", priorText(analysis.options.prior)},
        {"Control", analysis.variants[analysis.control].name},
        {"A winner needs",
         fmt::format("A {}% chance to have the {} rate", plain(100 * analysis.options.threshold),
                     analysis.options.goal == Goal::Highest ? "highest" : "lowest")},
        {"Random seed", "None: every figure is computed, and not sampled."}};
    if (!analysis.options.split.empty())
        report.method.push_back(
            {"Planned split",
             fmt::format("{:.200}", fmt::format("{}", fmt::join(analysis.options.split, " : ")))});
    return report;
}

Report runReport(const std::shared_ptr<const RunView>& view, const RunView* rival,
                 const ChartOptions& options) {
    const Scenario& scenario = *view->scenario;
    Report report{"Simulated experiment", runHeadline(*view, options.rollingWindow)};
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
    if (!view->stop)
        report.checks.emplace_back("No stop rule has fired, so the run has a leader and no winner.");
    for (const Alert& alert : view->alerts) report.checks.push_back(alertHistory(alert, *view));
    if (const std::string text = headStartText(scenario); !text.empty()) report.advice += ' ' + text;
    if (view->alerts.empty()) report.checks.emplace_back("No alert was raised.");

    setTables(report, runTable(view), {"Belief", "Expected loss", "Pending", "Stuck"});
    IntervalCache intervals;
    for (const RunChartInfo& info : runCharts)
        report.charts.push_back(runChart(info.kind, *view, rival, options, intervals));
    report.method = {{"Settings", settingsText(scenario.settings)},
                     {"World", worldText(scenario, options.hideTrueRates)},
                     {"Random seed", std::to_string(scenario.seed)}};
    report.method.push_back({"Run", fmt::format("Number {}, at user {} of {}", scenario.run,
                                                grouped(static_cast<double>(view->now.users())),
                                                grouped(static_cast<double>(scenario.users)))});
    return report;
}

Report comparisonReport(const Compared& compared) {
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
    setTables(report, comparisonTable(study, request.names, audits),
              {"Efficiency", "Stopped", "Picked best", "Picked wrong", "Days to decide", "False winners"});
    for (const StudyChartInfo& info : studyCharts)
        report.charts.push_back(studyChart(info.kind, study, request.names));
    for (std::size_t i = 0; i < request.names.size(); ++i)
        report.method.push_back(
            {request.names[i], fmt::format("{} {}", settingsText(request.scenarios[i].settings),
                                           worldText(request.scenarios[i], false))});
    report.method.push_back({"Random seed", std::to_string(first.seed)});
    report.method.push_back(
        {"Runs", fmt::format("{} of each, of {}", grouped(static_cast<double>(study.runs())),
                             counted(static_cast<double>(first.users), "user"))});
    return report;
}

Report planReport(const Plan& plan) {
    Report report{"Experiment plan", planHeadline(plan),
                  "The table tries three ways to run this experiment. A classical test splits the users evenly "
                  "and looks once, so choose it to measure the lift. "
                  "Thompson sampling moves users to the leader as it learns, so choose it to give up the "
                  "fewest conversions. Top-two sampling keeps testing the runner-up, and lies between them."};
    report.checks = {planCaption(plan)};
    setTables(report, planTable(plan), {});
    report.charts = {planChart(plan)};
    const auto& [baseRate, lift, variants, dailyUsers, power, fromCounts, goal] = plan.request;
    report.method = {
        {"Request",
         fmt::format("{} variants, a base rate of {}%{}, a smallest {} of {}%, {} a day, and a power of {}%",
                     variants, plain(100 * baseRate), fromCounts ? " from the counts" : "", liftWord(plan),
                     plain(100 * lift), counted(dailyUsers, "user"), plain(100 * power))},
        {"Prior", priorText(uniformPrior)},
        {"Random seed", std::to_string(Scenario().seed)}};
    return report;
}

Report sweepReport(const Sweep& sweep, const Scenario& scenario, const std::string& branch) {
    Report report{"Tuning a setting",
                  {fmt::format("{}, in the simulated experiment {}", describe(sweep.setting), mention(branch)),
                   sweepSentence(sweep)},
                  "“Given up” counts the conversions lost to showing a worse variant, so lower is better."};
    report.checks = {"Every value met the same simulated users. ± is the 95% interval of a mean."};
    setTables(report, sweepTable(sweep), {});
    report.charts = {sweepChart(sweep)};
    report.method = {{"Settings", settingsText(scenario.settings)},
                     {"World", worldText(scenario, false)},
                     {"Random seed", std::to_string(scenario.seed)}};
    return report;
}

} // namespace banditlab
