#include "core/study/study.h"

#include <charconv>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <QFileInfo>

#include "app/workbench/progress_line.h"
#include "app/workbench/subcommands.h"
#include "core/formats/project_file.h"
#include "core/formats/run_csv.h"
#include "core/formats/study_json.h"
#include "core/report/study_summary.h"
#include "core/study/audit.h"

namespace banditlab {
namespace {

RunRange parseRuns(const std::string& text) {
    const char* end = text.data() + text.size();
    std::uint32_t first = 0;
    std::uint32_t last = 0;
    const auto head = std::from_chars(text.data(), end, first);
    if (head.ec == std::errc() && head.ptr == end) return {.first = 0, .count = first};
    if (head.ec == std::errc() && *head.ptr == '-')
        if (const auto tail = std::from_chars(head.ptr + 1, end, last);
            tail.ec == std::errc() && tail.ptr == end && first <= last)
            return {.first = first, .count = std::int64_t{last} - first + 1};
    throw InputError("--runs " + text,
                     "expected a number of runs such as 1000, or the first and the last such as 1000-1999");
}

} // namespace

ComparisonResults::Request everyBranch(const std::vector<std::string>& files) {
    ComparisonResults::Request request{.runs = 1'000};
    for (const std::string& file : files) {
        const QString path = QString::fromStdString(file);
        const std::string stem = QFileInfo(path).completeBaseName().toStdString();
        const Project project = openProject(path).project;
        for (const auto& [name, scenario] : project.branches) {
            request.names.push_back(project.branches.size() > 1 ? fmt::format("{}: {}", stem, name) : stem);
            request.scenarios.push_back(*scenario);
        }
    }
    return request;
}

void study(const StudyArguments& arguments) {
    ComparisonResults::Request request = everyBranch(arguments.files);
    const std::vector<std::string>& names = request.names;
    std::vector<Scenario>& scenarios = request.scenarios;
    std::vector<std::vector<Member>> members;
    for (Scenario& scenario : scenarios) {
        scenario.seed = arguments.seed.value_or(scenario.seed);
        members.push_back(membersOf(scenario));
    }
    StudyOptions options{.runs = parseRuns(arguments.runs), .threads = arguments.threads};
    if (arguments.csv) {
        options.afterRun = [&](std::int64_t run, std::size_t i, const RunResult& result) {
            fmt::print("{}{}", run == options.runs.first && i == 0 ? runCsvHeader : "",
                       runCsv(names[i], run, result, members[i]));
        };
        runStudy(scenarios, options);
        return;
    }
    options.progress = progressLine();
    const Study result = runStudy(scenarios, options);
    Json json = studyJson(result, names);
    std::string text = fmt::format("{}\n\n{}", studyCaption(result), tableText(studyTable(result, names)));
    if (arguments.audit) {
        text += '\n';
        for (std::size_t i = 0; i < scenarios.size(); ++i) {
            const RunningMean audit = falseWinners(
                scenarios[i],
                {.runs = options.runs.count, .threads = options.threads, .progress = options.progress});
            json["studies"][i]["false_winners"] = meanJson(audit);
            text += fmt::format("{} names a winner among identical variants in {} of runs.\n", names[i],
                                shareText(audit));
        }
    }
    fmt::print("{}", arguments.json ? jsonText(json) : text);
}

} // namespace banditlab
