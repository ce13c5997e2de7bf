#pragma once

#include <cstdint>
#include <tuple>
#include <variant>

#include "core/bandit/experiment_spec.h"
#include "core/sim/world.h"

namespace banditlab {

struct AddSimulatedVariant {
    VariantSpec variant;
    double rate = 0; ///< its true one
    bool operator==(const AddSimulatedVariant&) const = default;
};

struct SetRate {
    std::string name;
    double rate = 0;
    UserCount over = 0; ///< the length of the ramp; 0 for a step

    bool operator==(const SetRate&) const = default;
};

/// Moves the true rate of every live variant.
struct ShiftRates {
    double by = 0;
    UserCount over = 0;

    bool operator==(const ShiftRates&) const = default;
};

/// To the experiment, or to its world.
using Change =
    std::variant<AddSimulatedVariant, RemoveVariant, SetRate, ShiftRates, Set<Policy>, Set<MemoryRule>,
                 Set<Beta>, Set<Feedback>, Set<StopRule>, Set<Cycles>, Set<Traffic>>;

struct Event {
    UserCount at = 0; ///< it happens just before this user is served
    Change change;

    bool operator==(const Event&) const = default;
};

/// What the agent is told of a change. None if it changes the world alone.
std::optional<ExperimentChange> experimentPartOf(const Change& change);

/// Everything that decides a run.
struct Scenario {
    struct NamedRate {
        std::string name;
        double rate = 0;
    };

    std::uint64_t seed = 42;
    UserCount users = 0;
    ExperimentSpec experiment;
    World world;
    std::vector<Event> events; ///< by `at`; those at one user happen in order

    std::int64_t run = 0; ///< the one that the window and `simulate` play; a study plays them all

    /// With these variants and true rates, and the default of all else.
    static Scenario of(UserCount users, const std::vector<NamedRate>& variants);
    /// It is there from the start.
    void addVariant(const VariantSpec& variant, double rate);

    bool operator==(const Scenario&) const = default;
};

/// References to each part of a scenario's start that a Set can replace, to be picked by type.
auto settingsOf(auto& scenario) {
    auto& [variants, prior, policy, memory, stop] = scenario.experiment;
    auto& [rates, traffic, feedback, cycles] = scenario.world;
    return std::tie(prior, policy, memory, stop, traffic, feedback, cycles);
}

/// The setting in force once the events at `user` have happened.
template <class Setting>
Setting settingAt(const Scenario& scenario, UserCount user) {
    const Setting* latest = &std::get<const Setting&>(settingsOf(scenario));
    for (const Event& event : scenario.events)
        if (const auto* set = std::get_if<Set<Setting>>(&event.change); set != nullptr && event.at <= user)
            latest = &set->value;
    return *latest;
}

/// Puts a Set into the scenario's start. For any other change it does nothing, and returns false.
bool applySetting(const Change& change, Scenario& scenario);

/// The live variants and the settings once the events at `user` have happened.
ExperimentSpec experimentAt(const Scenario& scenario, UserCount user);

/// Every variant that ever takes part, by id.
std::vector<Member> membersOf(const Scenario& scenario);
/// The true rate that each of those joins with.
std::vector<double> startingRatesOf(const Scenario& scenario);

/// The first user at which the events differ; 0 if anything else that decides the past does, and none if
/// only the number of users differs, or nothing.
std::optional<UserCount> firstDifference(const Scenario& first, const Scenario& second);

} // namespace banditlab
