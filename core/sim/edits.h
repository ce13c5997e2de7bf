#pragma once

#include <functional>

#include "core/sim/scenario.h"

// What a user's edits do to a scenario. Each returns a validated scenario or throws InputError.
namespace banditlab {

/// The change happens just before user `at`. At 0 it goes into the starting state, and one that overrides
/// another at the same user replaces it. Later events about a removed variant go with it.
Scenario withChange(Scenario scenario, UserCount at, const Change& change);

/// When the setting or the rate that this change is about was last set, before `user`; 0 for other changes.
UserCount lastSetBefore(const Scenario& scenario, const Change& change, UserCount user);

/// Deleting the event that adds a variant also deletes all that mentions it.
Scenario withoutEvent(Scenario scenario, std::size_t index);
Scenario withEventReplaced(Scenario scenario, std::size_t index, const Event& event);
Scenario withoutEvents(Scenario scenario, const std::function<bool(const Event&)>& unwanted);

/// Changes how a variant starts. A new name is carried through the whole scenario.
Scenario withVariant(Scenario scenario, const std::string& name, const AddSimulatedVariant& start);

/// The first of A to Z, then V27 and on, that no variant has had.
std::string unusedName(const Scenario& scenario);

} // namespace banditlab
