#include "core/sim/validation.h"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "core/bandit/experiment_validator.h"
#include "core/base/input_error.h"
#include "core/base/overloaded.h"
#include "core/base/require.h"
#include "core/sim/held_outcomes.h"

namespace banditlab {
namespace {

std::vector<std::string> namesAddedIn(const Scenario& scenario) {
    std::vector<std::string> names;
    for (const Event& event : scenario.events)
        if (const auto* add = std::get_if<AddSimulatedVariant>(&event.change))
            names.push_back(add->variant.name);
    return names;
}

/// Adds the world's checks to the experiment's.
class ScenarioValidator {
public:
    explicit ScenarioValidator(const Scenario& scenario)
        : experiment_(scenario.experiment, namesAddedIn(scenario)),
          now_{.users = scenario.users, .experiment = scenario.experiment, .world = scenario.world} {
        for (std::size_t i = 0; i < scenario.experiment.variants.size(); ++i)
            requireShare(fmt::format("variants[{}].rate", i), scenario.world.rates.at(i));
        check(scenario.world.traffic, "");
        check(scenario.world.feedback, "");
        check(scenario.world.cycles, "");
        checkHeldOutcomes("memory.days", "feedback");
    }

    void follow(const Event& event, const std::string& place) {
        requireCount(place + ".at", event.at, 0);
        if (const auto change = experimentPartOf(event.change)) experiment_.follow({event.at, *change}, place);
        std::visit(Overloaded{[&](const AddSimulatedVariant& add) { requireShare(place + ".rate", add.rate); },
                              [&](const SetRate& set) {
                                  experiment_.requireLive(set.name, event.at, place + ".name");
                                  requireShare(place + ".rate", set.rate);
                                  requireCount(place + ".over", set.over, 0);
                              },
                              [&](const ShiftRates& shift) {
                                  requireRange(place + ".by", shift.by, -1, 1);
                                  requireCount(place + ".over", shift.over, 0);
                              },
                              [&](const Set<Traffic>& set) { check(set.value, place + "."); },
                              [&](const Set<Feedback>& set) { check(set.value, place + "."); },
                              [&](const Set<Cycles>& set) { check(set.value, place + "."); },
                              [](const auto& /*theExperiments*/) {}},
                   event.change);
        if (applySetting(event.change, now_)) checkHeldOutcomes(place, place);
    }

private:
    static void check(const Traffic& traffic, const std::string& in) {
        requireRange(in + "users_per_hour", traffic.usersPerHour, 0.001, 1e9);
        for (std::size_t day = 0; day < traffic.weekdays.size(); ++day)
            requireRange(fmt::format("{}weekday_traffic[{}]", in, day), traffic.weekdays[day], 0,
                         limits::weight);
        if (std::ranges::max(traffic.weekdays) < 1 / limits::weight)
            throw InputError(in + "weekday_traffic", "at least one day needs some traffic");
    }

    static void check(const Feedback& feedback, const std::string& in) {
        constexpr double mostMinutes = 1e8;
        requireRange(in + "feedback.delay_minutes", feedback.delayMinutes, 0, mostMinutes);
        requireRange(in + "feedback.batch_minutes", feedback.batchMinutes, 0, mostMinutes);
        requireShare(in + "feedback.lost_share", feedback.lostShare);
    }

    void check(const Cycles& cycles, const std::string& in) const {
        requireAtMost(in + "cycles", cycles.size(), limits::cycles, "cycles");
        for (std::size_t i = 0; i < cycles.size(); ++i) {
            const std::string place = fmt::format("{}cycles[{}]", in, i);
            if (cycles[i].name) experiment_.requireKnown(*cycles[i].name, place + ".name");
            requireRange(place + ".amplitude", cycles[i].amplitude, -1, 1);
            requireRange(place + ".period_days", cycles[i].periodDays, 0.001, limits::days);
        }
    }

    // Days and minutes become outcomes held in memory only once the traffic is known.
    void checkHeldOutcomes(const std::string& windowPlace, const std::string& feedbackPlace) {
        const auto requireHeld = [&](const std::string& place, double held, std::string_view things) {
            requireAtMost(place, static_cast<std::size_t>(std::min(held, static_cast<double>(now_.users))),
                          limits::heldOutcomes, things);
        };
        held_.follow(now_.experiment.memory, now_.world);
        requireHeld(windowPlace, held_.inTimeWindow(), "outcomes in a window");
        requireHeld(feedbackPlace, held_.pending(), "outcomes pending at once");
    }

    ExperimentValidator experiment_;
    Scenario now_; ///< with the settings in force at the latest event
    HeldOutcomes held_;
};

} // namespace

Scenario validated(Scenario scenario) {
    requireCount("users", scenario.users, 1);
    requireCount("run", scenario.run, 0, limits::runs - 1);
    requireAtMost("events", scenario.events.size(), limits::events, "events");
    if (scenario.experiment.variants.empty())
        throw InputError("variants", "a scenario needs at least one variant");

    // Events are followed in order of time, and named by their place in the file.
    std::vector<std::size_t> order(scenario.events.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return scenario.events[i].at; });
    ScenarioValidator validator(scenario);
    for (const std::size_t i : order) validator.follow(scenario.events[i], fmt::format("events[{}]", i));

    std::ranges::stable_sort(scenario.events, {}, &Event::at);
    return scenario;
}

} // namespace banditlab
