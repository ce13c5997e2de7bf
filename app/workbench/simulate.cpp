#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/workbench/subcommands.h"
#include "core/base/input_error.h"
#include "core/base/number_text.h"
#include "core/base/require.h"
#include "core/formats/project_file.h"
#include "core/formats/run_json.h"
#include "core/report/run_summary.h"
#include "core/report/run_table.h"
#include "core/sim/watched_run.h"

namespace banditlab {
namespace {

const Branch& chooseBranch(const Project& project, const std::optional<std::string>& name) {
    if (!name) return project.branches[project.active];
    std::vector<std::string> names;
    for (const Branch& branch : project.branches) {
        if (branch.name == *name) return branch;
        names.push_back(branch.name);
    }
    throw InputError("--branch " + *name,
                     fmt::format("there is no such branch; the file has {}", fmt::join(names, ", ")));
}

void print(const std::shared_ptr<const RunView>& view) {
    const auto [title, detail] = runHeadline(*view);
    fmt::print("{}\n{}\n\n{}\n", title, detail, tableText(runTable(view)));
    fmt::print("{}, {}, {} given up.\n", counted(static_cast<double>(view->now.users()), "user"),
               counted(static_cast<double>(view->now.conversions), "conversion"), grouped(view->now.regret, 1));
    if (!view->alerts.empty()) fmt::print("\nAlerts\n");
    for (const Alert& alert : view->alerts) fmt::print("  {}\n", alertHistory(alert, *view));
}

} // namespace

void simulate(const SimulateArguments& arguments) {
    const SavedProject saved = openProject(QString::fromStdString(arguments.file));
    Scenario scenario = *chooseBranch(saved.project, arguments.branch).scenario;
    scenario.seed = arguments.seed.value_or(scenario.seed);
    scenario.run = arguments.run.value_or(scenario.run);
    requireRange("--run", static_cast<double>(scenario.run), 0, limits::runs - 1);

    WatchedRun run(std::make_shared<const Scenario>(scenario), scenario.run, WatchedRun::For::Result);
    if (const auto& result = saved.bookmark.result; result && scenario == saved.project.scenario()) {
        run.advanceTo(result->users);
        if (const auto mismatch = replayMismatch(*result, run.view()))
            fmt::print(stderr, "Note: {}\n", *mismatch);
    }
    run.advanceTo(scenario.users);

    const auto view = std::make_shared<const RunView>(run.view());
    if (arguments.json)
        fmt::print("{}", jsonText(runJson(*view)));
    else
        print(view);
}

} // namespace banditlab
