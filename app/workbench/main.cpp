#include <algorithm>
#include <cstdio>

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include "app/workbench/subcommands.h"
#include "core/base/input_error.h"
#include "core/project/project.h"
#include "core/study/sweep.h"
#include "ui/export/figure.h"

namespace banditlab {
namespace {

enum ExitStatus { Done = 0, Failed = 1, BadInput = 2 };

bool isUint64(std::string_view text) {
    constexpr std::string_view largest = "18446744073709551615";
    if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return false;
    return text.size() < largest.size() || (text.size() == largest.size() && text <= largest);
}

// CLI11 would read "010" as octal, and wrap "-1" round to a huge number.
CLI::Validator wholeNumber() {
    return {[](std::string& text) -> std::string {
                if (!isUint64(text))
                    return fmt::format("\"{}\" is not a whole number of 0 or more, in plain digits", text);
                text.erase(0, std::min(text.find_first_not_of('0'), text.size() - 1));
                return {};
            },
            ""};
}

CLI::App* addCommand(CLI::App& app, const std::string& name, const std::string& summary, bool& json) {
    CLI::App* command = app.add_subcommand(name, summary);
    command->add_flag("--json", json, "Print JSON, at full precision");
    return command;
}

void addCounts(CLI::App* command, CountsArguments& arguments) {
    CLI::Option* files =
        command
            ->add_option("files", arguments.files, "CSV, TSV or XLSX files, - for standard input, or a project")
            ->type_name("FILE");
    command->add_option("--counts", arguments.counts, "For example A=3244/4625 B=1433/2100")
        ->type_name("NAME=CONVERSIONS/VISITORS")
        ->excludes(files);
    for (const ImportOptionInfo& info : importOptionInfo()) {
        command->add_option(std::string("--") + info.name)
            ->description(info.help)
            ->type_name(info.shape)
            ->group("Reading files")
            ->needs(files)
            ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll)
            ->each([&arguments, name = info.name](const std::string& value) {
                arguments.import.set(name, value);
            });
    }
}

void addGoal(CLI::App* command, std::optional<Goal>& goal) {
    CLI::Option* lower = command->add_flag_callback(
        "--lower-is-better", [&goal] { goal = Goal::Lowest; },
        "The best variant has the lowest rate; the default for a column such as churned");
    command->add_flag_callback(
               "--higher-is-better", [&goal] { goal = Goal::Highest; }, "The opposite")
        ->excludes(lower);
}

void addAnalysis(CLI::App* command, AnalyzeArguments& arguments) {
    addCounts(command, arguments.counts);
    command->add_option("--prior", arguments.prior, "ALPHA,BETA, uniform (the default) or jeffreys")
        ->type_name("PRIOR");
    command
        ->add_option("--control", arguments.control,
                     "Default: the one whose name says so, else A or 0, else the first")
        ->type_name("NAME");
    command
        ->add_option("--split", arguments.split,
                     "The planned split, such as 1,1, to check the traffic against; or any")
        ->type_name("WEIGHTS|any");
    command
        ->add_option("--threshold", arguments.threshold,
                     "The chance to be best that makes a winner; default 0.95")
        ->type_name("P");
    addGoal(command, arguments.goal);
}

void addAnalyze(CLI::App& app, AnalyzeArguments& arguments) {
    CLI::App* command = addCommand(app, "analyze", "Compare variants by their counts", arguments.json);
    addAnalysis(command, arguments);
    command->callback([&arguments] { analyze(arguments); });
}

CLI::IsMember oneOf(std::span<const std::string_view> words) {
    return CLI::IsMember(std::vector<std::string>(words.begin(), words.end()));
}

void addOutput(CLI::App* command, OutputArguments& arguments, const std::string& outputs) {
    constexpr std::size_t pagesWithReports = 3; // Simulate, Compare and Analyse come first
    command->add_option("-o,--output", arguments.output, "Its ending picks the format")->type_name(outputs);
    command
        ->add_option("--page", arguments.page,
                     "Which part of a project; default: the page that it was saved on")
        ->check(oneOf(std::span(pageKeys).first(pagesWithReports)));
    command->add_option("--runs", arguments.runs, "Of each scenario in a comparison")
        ->transform(wholeNumber())
        ->type_name("N");
    addAnalysis(command, arguments.analysis);
    command->get_option("files")->description(
        "A scenario or a project, several to compare, or tables of counts");
}

void addChart(CLI::App& app, ChartArguments& arguments) {
    CLI::App* command = app.add_subcommand("chart", "Draw one chart, or write its data");
    command->add_option("--chart", arguments.name, "Such as posterior")->type_name("NAME");
    command->add_flag("--list", arguments.list, "Name the input's charts; with no input, all that there are");
    command->add_option("--size", arguments.size, "In pixels, or with cm, mm or in after it; default: a slide")
        ->type_name("WxH");
    command->add_option("--dpi", arguments.dpi, "Default: 96 for a size in pixels, and 300 for a length")
        ->type_name("N");
    command->add_option("--title", arguments.title, "In place of the chart's own");
    command->add_option("--background", arguments.background)
        ->check(oneOf(backgroundKeys))
        ->capture_default_str();
    addOutput(command, arguments.common, "FILE.png|svg|pdf|csv|xlsx");
    command->callback([&arguments] { chart(arguments); });
}

void addReport(CLI::App& app, OutputArguments& arguments) {
    CLI::App* command = app.add_subcommand("report", "Write a report on an analysis, a run or a comparison");
    addOutput(command, arguments, "FILE.pdf|html");
    command->callback([&arguments] { report(arguments); });
}

void addSeed(CLI::App* command, std::optional<std::uint64_t>& seed) {
    command->add_option("--seed", seed, "Use this random seed, not the file's")
        ->transform(wholeNumber())
        ->type_name("N");
}

void addThreads(CLI::App* command, unsigned& threads) {
    threads = allCores();
    command->add_option("--threads", threads, "Default: all cores")->transform(wholeNumber())->type_name("N");
}

void addSimulate(CLI::App& app, SimulateArguments& arguments) {
    CLI::App* command = addCommand(app, "simulate", "Play one run of a scenario", arguments.json);
    command->add_option("file", arguments.file, "A scenario or a project")->required()->type_name("FILE");
    command->add_option("--branch", arguments.branch, "Which of a project's branches; default: the active one")
        ->type_name("NAME");
    command->add_option("--run", arguments.run, "The run's number; default: the one that the window shows")
        ->transform(wholeNumber())
        ->type_name("N");
    addSeed(command, arguments.seed);
    command->callback([&arguments] { simulate(arguments); });
}

void addStudy(CLI::App& app, StudyArguments& arguments) {
    CLI::App* command = addCommand(app, "study", "Average many runs, and compare scenarios", arguments.json);
    command->add_option("files", arguments.files, "Scenarios, or projects with all their branches")
        ->required()
        ->type_name("FILE");
    command->add_option("--runs", arguments.runs, "How many runs, or which: 1000-1999")
        ->capture_default_str()
        ->type_name("N|FIRST-LAST");
    CLI::Option* audit =
        command->add_flag("--audit", arguments.audit,
                          "Also find how often each stop rule names a winner among identical variants");
    command->add_flag("--csv", arguments.csv, "Print a line for each run instead")
        ->excludes("--json")
        ->excludes(audit);
    addThreads(command, arguments.threads);
    addSeed(command, arguments.seed);
    command->callback([&arguments] { study(arguments); });
}

void addPlan(CLI::App& app, PlanArguments& arguments) {
    CLI::App* command =
        addCommand(app, "plan", "See how long an experiment will take, or find the best value of a setting",
                   arguments.json);
    command
        ->add_option("--base-rate", arguments.baseRate,
                     "From 0 to 1; or give counts to draw the true rates from")
        ->type_name("P");
    command
        ->add_option("--lift", arguments.lift,
                     "The smallest relative lift worth finding: 0.1 is a tenth better")
        ->type_name("X");
    command->add_option("--variants", arguments.variants, "The control included")
        ->transform(wholeNumber())
        ->capture_default_str()
        ->type_name("N");
    command->add_option("--daily-users", arguments.dailyUsers, "For all variants together")->type_name("N");
    command->add_option("--power", arguments.power, "Of the classical test")
        ->capture_default_str()
        ->type_name("P");
    addGoal(command, arguments.goal);
    command->add_option("--sweep", arguments.sweep, "Vary this setting of the scenario in FILE instead")
        ->check(oneOf(sweptSettingKeys));
    command->add_option("--runs", arguments.runs, "Of each design or value")
        ->transform(wholeNumber())
        ->type_name("N");
    addThreads(command, arguments.threads);
    addCounts(command, arguments.counts);
    command->callback([&arguments] { plan(arguments); });
}

int run(int argc, char** argv) {
    CLI::App app(
        "Banditlab: a workbench for Thompson sampling and Bayesian A/B testing.\nWith no subcommand, it opens "
        "the window.",
        "banditlab");
    app.set_version_flag("--version", "Banditlab " BANDITLAB_VERSION);
    app.require_subcommand(0, 1);
    std::optional<std::string> file;
    CLI::Option* fileOption =
        app.add_option("file", file, "A project, scenario, lesson or table to open in the window")
            ->type_name("FILE");
    fileOption->check([](const std::string& path) {
        return CLI::ExistingPath(path).empty()
                   ? ""
                   : fmt::format("\"{}\" is neither a file nor a subcommand (see --help)", path);
    });
    AnalyzeArguments forAnalyze;
    SimulateArguments forSimulate;
    StudyArguments forStudy;
    PlanArguments forPlan;
    ChartArguments forChart;
    OutputArguments forReport;
    addAnalyze(app, forAnalyze);
    addSimulate(app, forSimulate);
    addStudy(app, forStudy);
    addPlan(app, forPlan);
    addChart(app, forChart);
    addReport(app, forReport);
    CLI::App* lesson = app.add_subcommand("lesson", "Print a lesson with its figures, and check its claims");
    lesson->add_option_function<std::string>("file", printLesson, "A .lesson file")
        ->required()
        ->type_name("FILE");
    for (CLI::App* command : app.get_subcommands({})) command->excludes(fileOption);

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& fault) {
        return app.exit(fault) == 0 ? Done : BadInput;
    }
    if (app.get_subcommands().empty()) return openWindow(file);
    if (std::fflush(stdout) != 0)
        throw std::system_error(errno, std::generic_category(), "cannot write the result");
    return Done;
}

} // namespace
} // namespace banditlab

int main(int argc, char** argv) {
    try {
        return banditlab::run(argc, argv);
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "banditlab: %s\n", fault.what());
        return dynamic_cast<const banditlab::InputError*>(&fault) ? banditlab::BadInput : banditlab::Failed;
    }
}
