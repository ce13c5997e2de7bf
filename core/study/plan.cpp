#include "core/study/plan.h"

#include <algorithm>
#include <cmath>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/require.h"
#include "core/numeric/interval.h"
#include "core/sim/validation.h"
#include "core/study/sample_size.h"

namespace banditlab {
namespace {

constexpr double longestWorthwhileDays = 90;
constexpr double fourWeeks = 28;
constexpr Interval baseRates{1e-6, 0.9999};
constexpr double mostDrawsInRun = 6e7;
constexpr std::int64_t groupSize = laneGroup;

bool isPossible(const PlanRequest& request, double lift) {
    return request.rateWith(lift) >= 0 && request.rateWith(lift) <= 1;
}

/// A simulation seeks the highest rate, so where lower is better it counts the opposite outcome.
double simulatedRate(const PlanRequest& request, double rate) {
    return request.goal == Goal::Highest ? rate : 1 - rate;
}

double usersNeeded(const PlanRequest& request, double lift) {
    return static_cast<double>(request.variants) *
           classicalSampleSize(request.baseRate, request.rateWith(lift), request.variants, request.power);
}

double liftFindableIn(const PlanRequest& request, double days) {
    constexpr int largestPercent = 10'000;
    // Whole percents, in steps that grow to about a fiftieth of the lift.
    for (int percent = 1; percent < largestPercent; percent += 1 + percent / 50) {
        const double lift = percent / 100.0;
        if (!isPossible(request, lift)) break;
        if (usersNeeded(request, lift) <= days * request.dailyUsers) return lift;
    }
    return HUGE_VAL;
}

Scenario scenarioFor(const Plan& plan, Design design) {
    const PlanRequest& request = plan.request;
    Scenario scenario{.users = plan.horizon, .world = {.traffic = {request.dailyUsers / 24}}};
    for (std::int64_t i = 0; i < request.variants; ++i)
        scenario.addVariant({std::to_string(i)}, simulatedRate(request, request.baseRate));
    if (design == Design::Classical) {
        const auto size = static_cast<UserCount>(plan.classicalUsers);
        scenario.experiment.policy = {FixedSplit()};
        constexpr double atOnce = 1e-9; // so that its one look ends it, whatever the p-value
        scenario.experiment.stop = {
            .thresholds = {{StopCondition::PValue, falseWinnerBudget}, {StopCondition::Days, atOnce}},
            .checkEvery = size,
            .minUsers = size,
            .ship = true};
        return validated(scenario);
    }
    // A team updates and looks once a day, or more often if the whole test takes days.
    const auto horizon = static_cast<double>(plan.horizon);
    constexpr double fewestLooks = 28;
    constexpr double mostLooks = 1'000;
    const double usersBetweenLooks =
        std::max(1.0, std::round(std::clamp(request.dailyUsers, horizon / mostLooks, horizon / fewestLooks)));
    scenario.experiment.policy = {design == Design::TopTwo ? Policy::Rule(TopTwo()) : Thompson()};
    scenario.world.feedback.batchMinutes = usersBetweenLooks * 24 * 60 / request.dailyUsers;
    scenario.experiment.stop = {.checkEvery = static_cast<UserCount>(usersBetweenLooks), .ship = true};
    return validated(scenario);
}

void drawRates(Scenario& scenario, const PlanRequest& request, const std::vector<Beta>& posteriors,
               std::int64_t group) {
    BetaSampler sampler;
    Lanes<double> alphas(paddedLanes(posteriors.size()), spareShape);
    Lanes<double> betas = alphas;
    for (std::size_t i = 0; i < posteriors.size(); ++i) {
        sampler.addLane(Stream(group).child(i));
        alphas[i] = posteriors[i].alpha;
        betas[i] = posteriors[i].beta;
    }
    sampler.draw(alphas, betas, 0, posteriors.size());
    for (std::size_t i = 0; i < posteriors.size(); ++i)
        scenario.world.rates[i] = simulatedRate(request, 1 / (1 + 1 / sampler.odds()[i]));
}

void countGroup(const std::vector<RunResult>& results, DesignFigures& figures) {
    RunningMean pickedBest;
    RunningMean pickedWrong;
    RunningMean regret;
    for (const RunResult& result : results) {
        pickedBest.add(result.namedWinner() && result.leaderWasBest ? 1 : 0);
        pickedWrong.add(result.namedWinner() && !result.leaderWasBest ? 1 : 0);
        regret.add(result.regret);
        if (result.namedWinner()) figures.days.push_back(result.stopDay);
    }
    figures.pickedBest.add(pickedBest.mean());
    figures.pickedWrong.add(pickedWrong.mean());
    figures.regret.add(regret.mean());
    figures.runs += std::ssize(results);
}

DesignFigures simulate(const Plan& plan, Design design, std::int64_t runs, const PlanOptions& options,
                       const Progress& progress) {
    DesignFigures figures{design};
    Scenario scenario = scenarioFor(plan, design);
    if (design != Design::Classical) {
        figures.threshold = calibrate(scenario, scenario.experiment.stop, StopCondition::ProbBest, 0,
                                      {runs, options.threads, progress.part(0, 0.5)});
        scenario.experiment.stop.thresholds[StopCondition::ProbBest] = figures.threshold.value();
    }
    scenario.world.rates.back() = simulatedRate(plan.request, plan.request.rateWith(plan.request.lift));
    forEachBlock({0, runs}, groupSize, options.threads, progress.part(0.5, 1), [&](RunRange range) {
        Scenario drawn = scenario;
        if (!options.posteriors.empty()) drawRates(drawn, plan.request, options.posteriors, range.first);
        RunBlock block(std::make_shared<const Scenario>(drawn), range.first, range.count);
        advance(block, drawn.users, progress);
        std::vector<RunResult> results;
        for (std::int64_t run = 0; run < range.count; ++run) results.push_back(block.result(run));
        return [&figures, results] { countGroup(results, figures); };
    });
    std::ranges::sort(figures.days);
    return figures;
}

} // namespace

void validate(const PlanRequest& request) {
    requireRange("base rate", request.baseRate, baseRates.low, baseRates.high);
    requireRange("lift", request.lift, 1e-4, 100, "It is relative: 0.1 is a tenth better");
    requireRange("variants", static_cast<double>(request.variants), 2, limits::liveVariants);
    requireRange("daily users", request.dailyUsers, 1, 1e9);
    requireRange("power", request.power, 0.5, 0.999);
}

std::optional<double> DesignFigures::daysUntil(double share) const {
    const auto index = static_cast<std::size_t>(std::ceil(share * static_cast<double>(runs))) - 1;
    return index < days.size() ? std::optional(days[index]) : std::nullopt;
}

Plan makePlan(PlanRequest request, const PlanOptions& options) {
    if (!options.posteriors.empty()) {
        Beta all{0, 0};
        for (const Beta& posterior : options.posteriors)
            all = {all.alpha + posterior.alpha, all.beta + posterior.beta};
        request.baseRate = std::clamp(all.mean(), baseRates.low, baseRates.high);
        request.variants = std::ssize(options.posteriors);
    }
    validate(request);
    if (!isPossible(request, request.lift))
        throw InputError("lift", request.goal == Goal::Highest ? "it would take the rate past 100%"
                                                               : "it would take the rate below 0");
    request.fromCounts = !options.posteriors.empty();
    Plan plan{request, usersNeeded(request, request.lift)};
    if (plan.classicalDays() > longestWorthwhileDays) plan.findableLift = liftFindableIn(request, fourWeeks);
    const double draws = 2 * plan.classicalUsers * static_cast<double>(request.variants);
    if (draws <= mostDrawsInRun) plan.horizon = static_cast<UserCount>(2 * plan.classicalUsers);
    if (options.soFar) options.soFar(plan);
    if (plan.horizon == 0) return plan;

    constexpr double drawsInAFewSeconds = 2e8;
    constexpr double fewestGroups = 12;
    constexpr double mostGroups = 250;
    const auto groups =
        static_cast<std::int64_t>(std::clamp(drawsInAFewSeconds / draws / groupSize, fewestGroups, mostGroups));
    // Whole groups, since each counts the same.
    const std::int64_t runs =
        options.runs ? (*options.runs + groupSize - 1) / groupSize * groupSize : groups * groupSize;
    for (const Design design : {Design::Classical, Design::Thompson, Design::TopTwo}) {
        const auto done = static_cast<double>(plan.designs.size());
        plan.designs.push_back(
            simulate(plan, design, runs, options, options.progress.part(done / 3, (done + 1) / 3)));
        if (options.soFar) options.soFar(plan);
    }
    return plan;
}

} // namespace banditlab
