#include "core/study/comparison_results.h"

#include <chrono>

#include "core/study/audit.h"

namespace banditlab {

ComparisonResults compare(ComparisonResults::Request request, const Progress& progress,
                          const std::function<void(const ComparisonResults&)>& soFar) {
    using Timer = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds betweenUpdates{120};
    ComparisonResults results{std::move(request)};
    const auto& [scenarios, names, runs] = results.request;
    StudyOptions options{.runs = {0, runs}, .threads = allCores(), .comparison = true, .progress = progress};
    options.afterBlock = [&, next = Timer::now()](const Study& study) mutable {
        if (Timer::now() < next) return;
        results.study = study;
        soFar(results);
        next = Timer::now() + betweenUpdates;
    };
    results.study = runStudy(scenarios, options);
    soFar(results);

    results.audits.resize(scenarios.size());
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        if (results.study.compared[i].stopped.mean() == 0) continue;
        results.audits[i] = falseWinners(onCommonGround(scenarios[i], scenarios),
                                         {std::min(runs, AuditOptions().runs), allCores(), {progress.stop}});
        soFar(results);
    }
    return results;
}

} // namespace banditlab
