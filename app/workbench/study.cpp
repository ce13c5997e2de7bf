#include "core/sim/study.h"

#include <chrono>

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <unistd.h>

#include <QFileInfo>

#include "app/workbench/commands.h"
#include "core/base/number_text.h"
#include "core/project/json_node.h"
#include "core/project/project_file.h"
#include "core/report/study_report.h"

namespace banditlab {
namespace {

/// One line on a terminal, rewritten as a long study goes on, and wiped at its end.
class ProgressLine {
public:
    explicit ProgressLine(std::int64_t runs) : runs_(runs) {}

    void operator()(std::int64_t done) {
        const auto now = std::chrono::steady_clock::now();
        if (done == runs_) {
            fmt::print(stderr, "\r\033[K");
        } else if (now - shown_ > std::chrono::milliseconds(250)) {
            shown_ = now;
            fmt::print(stderr, "\r{} of {} runs", grouped(static_cast<double>(done)),
                       grouped(static_cast<double>(runs_)));
        }
    }

private:
    std::int64_t runs_;
    std::chrono::steady_clock::time_point shown_ = std::chrono::steady_clock::now();
};

Json toJson(const RunningMean& figure) {
    return {{"mean", figure.mean()}, {"se", figure.standardError()}};
}

Json toJson(const Study& study, const std::vector<std::string>& names) {
    Json json{{"studies", Json::array()}, {"differences", Json::array()}};
    for (std::size_t i = 0; const StudyFigures& figures : study.figures) {
        Json shares = Json::object();
        for (const auto& [name, share] : figures.shares) shares[name] = toJson(share);
        json["studies"].push_back({{"name", names[i++]},
                                   {"runs", figures.regret.count()},
                                   {"expected_regret", toJson(figures.regret)},
                                   {"conversions", toJson(figures.conversions)},
                                   {"users", toJson(figures.users)},
                                   {"stopped", toJson(figures.stopped)},
                                   {"share", shares}});
    }
    for (std::size_t i = 1; const StudyDifference& difference : study.differences)
        json["differences"].push_back({{"name", names[i++]},
                                       {"against", names.front()},
                                       {"expected_regret", toJson(difference.regret)},
                                       {"conversions", toJson(difference.conversions)}});
    return json;
}

} // namespace

void study(const StudyArguments& arguments) {
    std::vector<std::string> names;
    std::vector<Scenario> scenarios;
    for (const std::string& file : arguments.files) {
        const QString path = QString::fromStdString(file);
        const std::string stem = QFileInfo(path).completeBaseName().toStdString();
        const Project project = openProject(path).project;
        for (const auto& [name, scenario] : project.branches) {
            names.push_back(project.branches.size() > 1 ? fmt::format("{}: {}", stem, name) : stem);
            scenarios.push_back(*scenario);
            scenarios.back().seed = arguments.seed.value_or(scenario->seed);
        }
    }
    StudyOptions options{arguments.runs, arguments.threads};
    if (isatty(STDERR_FILENO) != 0) options.progress = ProgressLine(arguments.runs);
    const Study result = runStudy(scenarios, options);
    if (arguments.json)
        fmt::print("{}", jsonText(toJson(result, names)));
    else
        fmt::print("{}\n\n{}", studyCaption(result), tableText(studyTable(result, names)));
}

} // namespace banditlab
