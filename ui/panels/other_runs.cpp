#include "ui/panels/other_runs.h"

#include <algorithm>

#include "core/study/audit.h"

namespace banditlab {

OtherRunsSource::OtherRunsSource(const Document& document) : document_(document) {
    connect(&document, &Document::changed, this, &OtherRunsSource::refresh);
}

void OtherRunsSource::setWanted(bool wanted) {
    wanted_ = wanted;
    refresh();
}

void OtherRunsSource::refresh() {
    const Project& project = document_.project();
    const auto scenario = wanted_ ? project.branches[project.active].scenario : nullptr;
    if (scenario == scenario_) return;
    scenario_ = scenario;
    job_.cancel();
    if (runs_) {
        runs_.reset();
        emit changed();
    }
    if (!scenario) return;
    job_.start([this, scenario](const Progress& progress, const Job::Post& post) {
        // The runs after this one; or the first runs, if this one is far from them.
        constexpr std::int64_t farRun = 1'000'000;
        const RunRange others{.first = scenario->run < farRun ? scenario->run + 1 : 0, .count = 1'000};
        constexpr unsigned reservedCores = 2; // for the live run and the window
        const unsigned threads = std::max(allCores(), reservedCores + 1) - reservedCores;
        const Study study =
            runStudy({withinReach(*scenario)},
                     {.runs = others, .threads = threads, .comparison = true, .progress = progress});
        post([this, runs = std::make_shared<const OtherRuns>(OtherRuns::of(study.curves.front()))] {
            runs_ = runs;
            emit changed();
        });
    });
}

} // namespace banditlab
