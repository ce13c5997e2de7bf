#include "core/study/compared.h"

#include <chrono>

#include "core/study/audit.h"

namespace banditlab {

Compared compare(Compared::Request request, const Progress& progress,
                 const std::function<void(const Compared&)>& soFar) {
    using Timer = std::chrono::steady_clock;
    Compared results{std::move(request)};
    const auto& [scenarios, names, runs] = results.request;
    StudyOptions options{{0, runs}, allCores(), true, progress};
    options.afterBlock = [&, next = Timer::now()](const Study& study) mutable {
        if (Timer::now() < next) return;
        results.study = study;
        soFar(results);
        next = Timer::now() + std::chrono::milliseconds(120);
    };
    results.study = runStudy(scenarios, options);
    soFar(results);

    results.audits.resize(scenarios.size());
    for (std::size_t i = 0; i < scenarios.size(); ++i) {
        if (results.study.compared[i].stopped.mean() == 0) continue;
        results.audits[i] = falseWinners(onCommonGround(scenarios[i], scenarios),
                                         {std::min<std::int64_t>(runs, 1'000), allCores(), {progress.stop}});
        soFar(results);
    }
    return results;
}

} // namespace banditlab
