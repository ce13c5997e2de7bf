#pragma once

#include <memory>

#include "core/sim/watched_run.h"

namespace banditlab {

Scenario passkey(UserCount users);
Scenario passkeyWith(UserCount users, const std::vector<Change>& settings);
/// Variants V1, V2... with rates evenly spread from `low` to `high`.
Scenario spread(std::size_t variants, double low, double high, UserCount users);

std::shared_ptr<const Scenario> shared(const Scenario& scenario);
/// A fresh run, with a trace, at that user or at its end.
RunView viewAt(const Scenario& scenario, UserCount users);
/// Compares all that a view shows, the whole trace included.
bool sameView(const RunView& first, const RunView& second);

// Inside a RapidCheck property, these pick at random.

std::int64_t pick(std::int64_t low, std::int64_t high);
double pickReal(double low, double high);
MemoryRule pickMemory();
/// A change that suits the scenario at that user.
Change pickChange(const Scenario& scenario, UserCount at);
/// A valid scenario that uses any of the features.
Scenario pickScenario();

} // namespace banditlab
