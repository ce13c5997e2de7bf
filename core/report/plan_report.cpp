#include "core/report/plan_report.h"

#include <fmt/format.h>

#include "core/base/number_text.h"
#include "core/numeric/interval.h"
#include "core/report/descriptions.h"
#include "core/report/glossary.h"
#include "core/report/study_charts.h"
#include "core/report/study_summary.h"
#include "core/view/value_text.h"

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

Report planReport(const Plan& plan) {
    Report report{"Experiment plan", planHeadline(plan),
                  "The table tries three ways to run this experiment. A classical test splits the users evenly "
                  "and looks once, so choose it to measure the lift. "
                  "Thompson sampling moves users to the leader as it learns, so choose it to give up the "
                  "fewest conversions. Top-two sampling keeps testing the runner-up, and lies between them."};
    report.checks = {planCaption(plan)};
    report.addTable(planTable(plan));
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

} // namespace banditlab
