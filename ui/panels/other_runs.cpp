#include "ui/panels/other_runs.h"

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
    if (std::exchange(scenario_, scenario) == scenario) return;
    job_.cancel();
    if (std::exchange(runs_, nullptr)) emit changed();
    if (!scenario) return;
    job_.start([this, scenario](const Progress& progress, const Job::Post& post) {
        const RunRange others{scenario->run < 1'000'000 ? scenario->run + 1 : 0, 1'000};
        // The live run and the window need a core each.
        const Study study =
            runStudy({withinReach(*scenario)}, {others, std::max(3U, allCores()) - 2, true, progress});
        post([this, runs = std::make_shared<const OtherRuns>(OtherRuns::of(study.curves.front()))] {
            runs_ = runs;
            emit changed();
        });
    });
}

} // namespace banditlab
