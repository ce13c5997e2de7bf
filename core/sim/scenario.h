#pragma once

#include <cstdint>
#include <variant>

#include "core/sim/settings.h"

namespace banditlab {

struct VariantSpec {
    std::string name;
    double rate = 0;           ///< the true rate, from 0 to 1
    std::optional<Beta> prior; ///< else the scenario's
    Counts evidence;           ///< what is known when it joins

    bool operator==(const VariantSpec&) const = default;
};

struct AddVariant {
    VariantSpec variant;

    bool operator==(const AddVariant&) const = default;
};

struct RemoveVariant {
    std::string name;

    bool operator==(const RemoveVariant&) const = default;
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

/// Replaces one of the Settings.
template <class Setting>
struct Set {
    Setting value;

    bool operator==(const Set&) const = default;
};

using Change = std::variant<AddVariant, RemoveVariant, SetRate, ShiftRates, Set<Policy>, Set<MemoryRule>,
                            Set<Beta>, Set<Feedback>, Set<StopRule>, Set<Cycles>, Set<Traffic>>;

struct Event {
    UserCount at = 0; ///< it happens just before this user is served
    Change change;

    bool operator==(const Event&) const = default;
};

/// Everything that decides a run.
struct Scenario {
    std::uint64_t seed = 42;
    UserCount users = 0;
    std::vector<VariantSpec> variants;
    Settings settings;
    std::vector<Event> events; ///< by `at`; those at one user happen in order

    std::int64_t run = 0; ///< the one that the window and `simulate` play; a study plays them all

    bool operator==(const Scenario&) const = default;
};

/// A variant's part in a scenario.
struct Member {
    VariantSpec spec;
    UserCount joins = 0;
    std::optional<UserCount> leaves;

    bool liveAt(UserCount user) const { return joins <= user && (!leaves || user < *leaves); }
};

/// Every variant that ever takes part, by id.
std::vector<Member> membersOf(const Scenario& scenario);

/// Does nothing for a change that is not a Set.
void applySetting(const Change& change, Settings& settings);

/// What is in force once the events at `user` have happened.
Settings settingsAt(const Scenario& scenario, UserCount user);

/// The first user at which the events differ; 0 if anything else that decides the past does, and none if
/// only the number of users differs, or nothing.
std::optional<UserCount> firstDifference(const Scenario& first, const Scenario& second);

} // namespace banditlab
