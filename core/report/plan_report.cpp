#include "core/report/plan_report.h"

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/report/glossary.h"
#include "core/report/study_charts.h"
#include "core/report/study_report.h"

namespace banditlab {
namespace {

std::string nameOf(Design design) {
    return std::array{"Thompson sampling", "Top-two sampling",
                      "Classical test"}[static_cast<std::size_t>(design)];
}

double horizonDays(const Plan& plan) {
    return static_cast<double>(plan.horizon) / plan.request.dailyUsers;
}

std::string daysText(double days) {
    if (days <= 1.0 / 24) return counted(std::ceil(days * 24 * 60), "minute");
    return days < 2 ? counted(std::ceil(days * 24), "hour") : counted(std::ceil(days), "day");
}

std::string valueName(double value) {
    return std::isinf(value) ? "all" : compact(value);
}

} // namespace

const char* liftWord(const Plan& plan) {
    return plan.request.goal == Goal::Highest ? "lift" : "fall";
}

Headline planHeadline(const Plan& plan) {
    const std::string needs =
        fmt::format("A classical test needs {} ({}) to find a {} of {}%, {}% of the time.",
                    daysText(plan.classicalDays()), counted(plan.classicalUsers, "user"), liftWord(plan),
                    plain(100 * plan.request.lift), plain(100 * plan.request.power));
    if (plan.findableLift)
        return {"The traffic is too low for this to be worth it.",
                needs + (std::isinf(*plan.findableLift)
                             ? " Four weeks would find nothing."
                             : fmt::format(" Four weeks can find a {} of {}% or more: "
                                           "try a bolder change, or fewer variants.",
                                           liftWord(plan), plain(100 * *plan.findableLift)))};
    if (plan.request.fromCounts && !plan.designs.empty() && plan.designs.front().pickedBest.mean() < 0.5)
        return {"A test of this size would usually not find the best.",
                needs + " The counts suggest smaller differences: try a smaller lift."};
    return {
        fmt::format("Plan for about {}.", daysText(plan.classicalDays())),
        needs + (plan.request.fromCounts ? " The table uses the differences that the counts suggest instead."
                                         : "")};
}

std::string planCaption(const Plan& plan) {
    if (plan.designs.empty())
        return plan.horizon == 0 ? "An experiment this large is not simulated." : "Running…";
    return fmt::format(
        "{} of each design over {}, with the leader shipped after a decision. The bandits stop at a threshold "
        "that holds winners among identical variants to 5%, as the classical test does. ± is the 95% interval "
        "of a mean.",
        counted(static_cast<double>(plan.designs.front().runs), "run"), daysText(horizonDays(plan)));
}

Table planTable(const Plan& plan) {
    return {{{"Design"},
             {"Stops at", glossary::stopsAt},
             {"Half decide within", glossary::medianTime},
             {"Picks the best", glossary::pickedBest},
             {"Picks wrongly", glossary::pickedWrong},
             {"No winner", glossary::noWinner},
             {"Given up", glossary::regret}},
            plan.designs.size(),
            [plan](std::size_t i) {
                const DesignFigures& design = plan.designs[i];
                const auto median = design.daysUntil(0.5);
                return Table::Row{
                    {nameOf(design.design),
                     design.threshold ? plain(100 * *design.threshold, 12) + "% chance" : "p ≤ 0.05, once",
                     median ? daysText(*median) : "not in time", shareText(design.pickedBest),
                     shareText(design.pickedWrong),
                     percent(1 - static_cast<double>(design.days.size()) / static_cast<double>(design.runs), 0),
                     meanText(design.regret)},
                    i};
            }};
}

Chart planChart(const Plan& plan) {
    const Interval whole{0, plan.horizon == 0 ? 1 : horizonDays(plan)};
    Chart chart{.title = "Runs that have named a winner",
                .x = {whole, Unit::Days, "Days", whole},
                .y = {{0, 1}, Unit::Share},
                .valueUnit = Unit::Share,
                .readout = "After {} days",
                .name = "decisions",
                .help = glossary::planChart};
    for (const DesignFigures& design : plan.designs)
        chart.series.push_back({nameOf(design.design), chart.series.size(), Series::Style::Line,
                                cumulativeShare(design.days, static_cast<double>(design.runs), whole.high)});
    return chart;
}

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
    chart.y = {{0, top}, Unit::Count, "", {0, HUGE_VAL}, true};
    chart.marks = {{static_cast<double>(sweep.best()), "Best"}};
    return chart;
}

} // namespace banditlab
