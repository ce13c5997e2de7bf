#include "app/workbench/command_inputs.h"

#include <QFileInfo>

#include "app/workbench/progress_line.h"
#include "core/formats/project_file.h"
#include "core/report/analysis_report.h"
#include "core/report/comparison_report.h"
#include "core/report/run_report.h"
#include "core/sim/watched_run.h"

namespace banditlab {

CommandInputs::CommandInputs(const OutputArguments& arguments) : arguments_(arguments) {
    const std::vector<std::string>& files = arguments.analysis.counts.files;
    QStringList names;
    for (const std::string& file : files) {
        const QString path = QString::fromStdString(file);
        names << QFileInfo(path).fileName();
        if (isProjectFile(path)) projects_.push_back(openProject(path));
    }
    source_ = names.empty() ? "counts on the command line" : names.join(", ");
    if (!projects_.empty() && projects_.size() < files.size())
        throw InputError(source_.toStdString(), "give either scenarios or tables, and not both");
    if (!projects_.empty()) refuseImportOptions(arguments.analysis.counts);

    if (projects_.empty()) {
        pages_ = {Page::Analyse};
    } else if (projects_.size() > 1) {
        pages_ = {Page::Compare};
    } else {
        pages_ = {Page::Simulate, Page::Compare};
        if (projects_.front().project.data->variants.size() > 1) pages_.push_back(Page::Analyse);
        std::ranges::stable_partition(pages_,
                                      [this](Page page) { return page == projects_.front().bookmark.page; });
    }
    if (arguments.page) {
        const auto wanted = static_cast<Page>(std::ranges::find(pageKeys, *arguments.page) - pageKeys.begin());
        std::erase_if(pages_, [wanted](Page page) { return page != wanted; });
        if (pages_.empty())
            throw InputError("--page " + *arguments.page, "this input has nothing for that page");
    }
}

Report CommandInputs::runOf(const SavedProject& saved) {
    const Project& project = saved.project;
    const UserCount user = saved.bookmark.position > 0 ? saved.bookmark.position : project.scenario().users;
    const auto play = [&](std::size_t branch) {
        const auto& scenario = project.branches[branch].scenario;
        WatchedRun run(scenario, scenario->run, WatchedRun::For::Window);
        run.advanceTo(user);
        return std::make_shared<const RunView>(run.view());
    };
    const auto rival = project.compared ? play(*project.compared) : nullptr;
    return runReport(play(project.active), rival.get(),
                     {.hideTrueRates = saved.bookmark.hideTrueRates, .rivalName = project.comparedName()});
}

Report CommandInputs::report(Page page) const {
    if (page == Page::Simulate) return runOf(projects_.front());
    if (page == Page::Analyse) {
        const auto [counts, options] = readAnalysis(arguments_.analysis);
        return analysisReport(examine(counts.data, options), counts.data);
    }
    ComparisonResults::Request request = projects_.size() == 1 ? projects_.front().project.comparisonRequest()
                                                               : everyBranch(arguments_.analysis.counts.files);
    request.runs = arguments_.runs.value_or(request.runs);
    return comparisonReport(compare(std::move(request), progressLine()));
}

} // namespace banditlab
