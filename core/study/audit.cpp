#include "core/study/audit.h"

#include <algorithm>
#include <atomic>
#include <cmath>

#include "core/base/limits.h"
#include "core/study/study.h"

namespace banditlab {
namespace {

void keepSharedCycles(Cycles& cycles) {
    std::erase_if(cycles, [](const Cycle& cycle) { return cycle.name.has_value(); });
}

/// Two digits of the distance to what is certain, rounded to the strict side.
std::optional<double> roundedStrictly(StopCondition condition, double value) {
    const bool rising = stopsAtOrAbove(condition);
    const double distance = (rising ? 1 - value : value) * (1 - 1e-9);
    if (distance < 1e-11) return std::nullopt;
    const double scale = std::pow(10.0, 1 - std::floor(std::log10(distance)));
    const double digits = std::floor(distance * scale);
    return rising ? (scale - digits) / scale : digits / scale;
}

} // namespace

Scenario withIdenticalVariants(Scenario scenario) {
    double rate = 0;
    for (const double own : scenario.world.rates)
        rate += own / static_cast<double>(scenario.world.rates.size());
    std::ranges::fill(scenario.world.rates, rate);
    for (VariantSpec& variant : scenario.experiment.variants) variant.evidence = {};
    keepSharedCycles(scenario.world.cycles);
    // A shift passes by a variant that joins later, so shifts go too.
    std::erase_if(scenario.events, [](const Event& event) {
        return std::holds_alternative<SetRate>(event.change) ||
               std::holds_alternative<ShiftRates>(event.change);
    });
    for (Event& event : scenario.events) {
        if (auto* add = std::get_if<AddSimulatedVariant>(&event.change)) {
            add->variant.evidence = {};
            add->rate = rate;
        }
        if (auto* set = std::get_if<Set<Cycles>>(&event.change)) keepSharedCycles(set->value);
    }
    return scenario;
}

Scenario withinReach(Scenario scenario) {
    constexpr double drawsInARun = 1.5e6;
    const auto variants = static_cast<double>(std::max<std::size_t>(3, scenario.experiment.variants.size()));
    const UserCount thousands = std::max<UserCount>(1, std::llround(drawsInARun / variants / 1'000));
    scenario.users = std::min(scenario.users, 1'000 * thousands);
    return scenario;
}

RunningMean falseWinners(const Scenario& scenario, const AuditOptions& options) {
    // Among identical variants, every winner is among the best.
    return runStudy({withIdenticalVariants(scenario)},
                    {.runs = {0, options.runs}, .threads = options.threads, .progress = options.progress})
        .figures.front()
        .pickedBest;
}

// A run goes the same way under any threshold until it stops. So it is enough to run with no rule, and note the
// strictest threshold that each run would have met.
std::optional<double> calibrate(const Scenario& scenario, const StopRule& rule, StopCondition condition,
                                UserCount from, const AuditOptions& options) {
    Scenario unstopped = withIdenticalVariants(scenario);
    unstopped.experiment.stop = {};
    std::erase_if(unstopped.events,
                  [](const Event& event) { return std::holds_alternative<Set<StopRule>>(event.change); });
    const auto shared = std::make_shared<const Scenario>(unstopped);
    const StopRule checks{{{condition, 0}}, rule.checkEvery, rule.minUsers};
    const double sign = stopsAtOrAbove(condition) ? 1 : -1;
    const double loosest = stopsAtOrAbove(condition) ? 0.7 : 0.3; // nothing laxer is ever suggested
    // Short of the budget by these runs' own luck, so that it holds 19 times in 20.
    constexpr double oneSided95 = 1.645;
    const double budget = falseWinnerBudget * static_cast<double>(options.runs);
    const auto allowed = static_cast<std::size_t>(
        std::max(0.0, budget - oneSided95 * std::sqrt(budget * (1 - falseWinnerBudget))));

    std::vector<double> records; // signed, so that higher is stricter; the strictest few, in falling order
    std::atomic<double> bar = sign * loosest; // a run that does no better cannot change the answer
    const RunRange runs{limits::runs - options.runs, options.runs};
    const auto work = [&](RunRange range) -> std::function<void()> {
        RunBlock block(shared, range.first, range.count);
        std::vector<double> best(range.count, bar);
        for (UserCount check = *checks.nextCheck(from); check <= unstopped.users;
             check = *checks.nextCheck(check)) {
            advance(block, check, options.progress);
            for (std::size_t run = 0; run < best.size(); ++run)
                if (const auto met =
                        strictestMet(condition, sign * best[run], block.beliefs().read(run, check)))
                    best[run] = sign * *met;
        }
        return [&, best] {
            records.insert(records.end(), best.begin(), best.end());
            std::ranges::sort(records, std::greater{});
            records.resize(std::min(records.size(), allowed + 1));
            if (records.size() > allowed) bar = records.back();
        };
    };
    forEachBlock(runs, blockSizeFor({&unstopped, 1}, options.runs, options.threads), options.threads,
                 options.progress, work);
    return roundedStrictly(condition, sign * records.back());
}

} // namespace banditlab
