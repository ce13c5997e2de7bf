#pragma once

#include "core/sim/scenario.h"

namespace banditlab {

/// Returns the scenario with its events in order of time, ready to run. Throws InputError with the path of
/// the first bad value, as the scenario format spells it.
Scenario validated(Scenario scenario);

} // namespace banditlab
