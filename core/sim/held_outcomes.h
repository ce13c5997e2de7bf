#pragma once

#include "core/bandit/memory_rule.h"
#include "core/sim/world.h"

namespace banditlab {

/// How many outcomes a run may have to hold at once, as its settings change.
class HeldOutcomes {
public:
    /// Give it each state of the settings in turn: a time window may reach back into busier days.
    void follow(const MemoryRule& memory, const World& world);

    double inTimeWindow() const { return inTimeWindow_; }
    double pending() const { return pending_; }

private:
    std::optional<Traffic> traffic_;
    double busiestDayBefore_ = 0;
    double inTimeWindow_ = 0;
    double pending_ = 0;
};

} // namespace banditlab
