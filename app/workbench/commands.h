#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/data/import_options.h"

// What each subcommand is given, and does. Results go to standard output; bad input throws InputError.
namespace banditlab {

struct AnalyzeArguments {
    std::vector<std::string> files;
    ImportOptions import;
    std::vector<std::string> counts;
    std::optional<std::string> prior;
    std::optional<std::string> control;
    std::vector<double> split;
    std::optional<double> threshold;
    bool lowerIsBetter = false;
    bool json = false;
};

struct SimulateArguments {
    std::string file;
    std::optional<std::string> branch;
    std::int64_t run = 0;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

struct StudyArguments {
    std::vector<std::string> files;
    std::int64_t runs = 1'000;
    unsigned threads = 1;
    std::optional<std::uint64_t> seed;
    bool json = false;
};

void analyze(const AnalyzeArguments& arguments);
void simulate(const SimulateArguments& arguments);
void study(const StudyArguments& arguments);
/// Returns the exit status.
int openWindow(char* program, const std::optional<std::string>& file);

} // namespace banditlab
