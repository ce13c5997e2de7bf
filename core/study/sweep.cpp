#include "core/study/sweep.h"

#include <algorithm>
#include <cmath>

#include "core/base/limits.h"
#include "core/study/audit.h"
#include "core/study/comparison.h"

namespace banditlab {
namespace {

std::vector<double> valuesFor(SweptSetting setting, UserCount users) {
    if (setting == SweptSetting::PriorStrength) return {2, 5, 15, 50, 150, 500, 1'500, 5'000};
    std::vector<double> values; // 1, 3, 10, 30... up to about the run's length
    const double most = std::min<double>(static_cast<double>(users), limits::heldOutcomes);
    for (int step = 0; std::pow(10, step / 2.0) <= std::max(most, 10.0); ++step) {
        const int power = step / 2;
        values.push_back((step % 2 == 0 ? 1 : 3) * std::pow(10, power));
    }
    // The largest few, and the plain case: no batches, or no forgetting.
    const auto keepLargest = [&values](std::ptrdiff_t count) {
        values.erase(values.begin(), values.end() - std::min(count, std::ssize(values)));
    };
    if (setting == SweptSetting::Batch) {
        keepLargest(8);
        if (values.front() > 1) values.insert(values.begin(), 1);
        return values;
    }
    keepLargest(6);
    values.push_back(HUGE_VAL);
    return values;
}

Change changeFor(SweptSetting setting, double value, const Scenario& scenario) {
    if (std::isinf(value)) return Set<MemoryRule>{};
    switch (setting) {
    case SweptSetting::HalfLife:
        return Set<MemoryRule>{Decay{Decay::rateFor(value)}};
    case SweptSetting::Window:
        return Set<MemoryRule>{Window{std::llround(value)}};
    case SweptSetting::Batch: {
        Feedback feedback = scenario.world.feedback;
        feedback.batchMinutes = value * 60 / scenario.world.traffic.usersPerHour;
        return Set<Feedback>{feedback};
    }
    case SweptSetting::PriorStrength:
        break;
    }
    // Around the scenario's own prior if that says anything, else around the variants' average rate.
    const double rate = withIdenticalVariants(scenario).world.rates.front();
    const Beta prior = weakPrior(
        scenario.experiment.prior.weight() > uniformPrior.weight() ? scenario.experiment.prior.mean() : rate,
        value);
    return Set<Beta>{
        {std::max(prior.alpha, limits::smallestPrior), std::max(prior.beta, limits::smallestPrior)}};
}

} // namespace

std::size_t Sweep::best() const {
    return std::ranges::min_element(regret, {}, &RunningMean::mean) - regret.begin();
}

Change Sweep::bestChange(const Scenario& scenario) const {
    return changeFor(setting, values[best()], scenario);
}

Sweep runSweep(const Scenario& scenario, SweptSetting setting, StudyOptions options,
               const std::function<void(const Sweep&)>& soFar) {
    const std::vector<double> values = valuesFor(setting, scenario.users);
    std::vector<Scenario> scenarios;
    for (const double value : values)
        scenarios.push_back(withSettings(scenario, {changeFor(setting, value, scenario)}));
    const auto summary = [&](const Study& study) {
        Sweep sweep{setting, values, {}};
        for (const StudyFigures& figures : study.compared) sweep.regret.push_back(figures.regret);
        return sweep;
    };
    options.comparison = true;
    if (soFar) options.afterBlock = [&](const Study& study) { soFar(summary(study)); };
    return summary(runStudy(scenarios, options));
}

} // namespace banditlab
