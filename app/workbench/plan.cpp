#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/workbench/progress_line.h"
#include "app/workbench/subcommands.h"
#include "core/analysis/findings.h"
#include "core/formats/project_file.h"
#include "core/formats/study_json.h"
#include "core/report/plan_report.h"
#include "core/report/sweep_report.h"
#include "core/study/from_analysis.h"

namespace banditlab {
namespace {

void sweep(const PlanArguments& arguments) {
    if (arguments.counts.files.size() != 1)
        throw InputError("--sweep", "it needs one scenario or project to vary");
    refuseImportOptions(arguments.counts);
    const Project project = openProject(QString::fromStdString(arguments.counts.files.front())).project;
    const auto setting = static_cast<SweptSetting>(std::ranges::find(sweptSettingKeys, *arguments.sweep) -
                                                   sweptSettingKeys.begin());
    constexpr std::int64_t defaultRuns = 500;
    const Sweep result = runSweep(project.scenario(), setting,
                                  {.runs = {.count = arguments.runs.value_or(defaultRuns)},
                                   .threads = arguments.threads,
                                   .comparison = true,
                                   .progress = progressLine()});
    fmt::print("{}", arguments.json
                         ? jsonText(sweepJson(result))
                         : fmt::format("{}\n\n{}", sweepSentence(result), tableText(sweepTable(result))));
}

} // namespace

void plan(const PlanArguments& arguments) {
    if (arguments.sweep) {
        sweep(arguments);
        return;
    }
    PlanOptions options{.runs = arguments.runs, .threads = arguments.threads, .progress = progressLine()};
    const bool fromCounts = !arguments.counts.files.empty() || !arguments.counts.counts.empty();
    if (fromCounts == arguments.baseRate.has_value())
        throw InputError("plan", "give it either --base-rate, or counts to draw the true rates from");
    if (!arguments.lift || !arguments.dailyUsers)
        throw InputError("plan", "it needs --lift and --daily-users, such as --lift 0.1 --daily-users 2000");
    PlanRequest request{.baseRate = arguments.baseRate.value_or(0),
                        .lift = *arguments.lift,
                        .variants = arguments.variants,
                        .dailyUsers = *arguments.dailyUsers,
                        .power = arguments.power};
    request.goal = arguments.goal.value_or(request.goal);
    if (fromCounts) {
        auto [counts, analysis] = readCounts(arguments.counts);
        if (arguments.goal) counts.data.metric.goal = *arguments.goal;
        request.goal = counts.data.metric.goal;
        options.posteriors = posteriorsToPlanWith(examine(counts.data, analysis).analysis);
    }
    const Plan result = makePlan(request, options);
    const auto [title, detail] = planHeadline(result);
    if (arguments.json)
        fmt::print("{}", jsonText(planJson(result)));
    else
        fmt::print("{}\n{}\n\n{}{}\n", title, detail,
                   result.designs.empty() ? "" : tableText(planTable(result)) + "\n", planCaption(result));
}

} // namespace banditlab
