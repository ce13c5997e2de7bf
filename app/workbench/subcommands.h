#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/analysis.h"
#include "core/import/importer.h"
#include "core/study/comparison_results.h"

// What each subcommand is given, and does. Results go to standard output; bad input throws InputError.
namespace banditlab {

struct CountsArguments {
    std::vector<std::string> files;
    ImportOptions import;
    std::vector<std::string> counts;
};

struct CountsInput {
    Imported counts;
    AnalysisOptions options; ///< a project's own, else the defaults
};

CountsInput readCounts(const CountsArguments& arguments);
/// For files that are projects or scenarios, where those options would be ignored.
void refuseImportOptions(const CountsArguments& arguments);

struct AnalyzeArguments {
    CountsArguments counts;
    std::optional<std::string> prior;
    std::optional<std::string> control;
    std::optional<std::string> split;
    std::optional<double> threshold;
    std::optional<Goal> goal;
    bool json = false;
};

/// With the options given in place of the defaults.
CountsInput readAnalysis(const AnalyzeArguments& arguments);
/// Each branch of each file, under a name of its own.
ComparisonResults::Request everyBranch(const std::vector<std::string>& files);

struct OutputArguments {
    AnalyzeArguments analysis; ///< its files may be scenarios too
    std::optional<std::string> page;
    std::optional<std::int64_t> runs;
    std::string output;
};

struct ChartArguments {
    OutputArguments common;
    std::string name;
    bool list = false;
    std::optional<std::string> title;
    std::optional<std::string> size;
    std::optional<double> dpi;
    std::string background = "light";
};

struct SimulateArguments {
    std::string file;
    std::optional<std::string> branch;
    std::optional<std::int64_t> run;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

struct StudyArguments {
    std::vector<std::string> files;
    std::string runs = "1000";
    bool csv = false;
    bool audit = false;
    unsigned threads = 1;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

struct PlanArguments {
    CountsArguments counts; ///< for a sweep, its one file is a scenario
    std::optional<double> baseRate;
    std::optional<double> lift;
    std::int64_t variants = 2;
    std::optional<double> dailyUsers;
    double power = 0.8;
    std::optional<Goal> goal;
    std::optional<std::string> sweep;
    std::optional<std::int64_t> runs;
    unsigned threads = 1;
    bool json = false;
};

/// With its figures filled in. Throws InputError if they do not bear out its claims.
void printLesson(const std::string& file);
void chart(const ChartArguments& arguments);
void report(const OutputArguments& arguments);
void plan(const PlanArguments& arguments);
void analyze(const AnalyzeArguments& arguments);
void simulate(const SimulateArguments& arguments);
void study(const StudyArguments& arguments);
/// Returns the exit status.
int openWindow(const std::optional<std::string>& file);

} // namespace banditlab
