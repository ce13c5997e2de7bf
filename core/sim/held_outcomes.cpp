#include "core/sim/held_outcomes.h"

#include "core/sim/calendar.h"

namespace banditlab {

void HeldOutcomes::follow(const MemoryRule& memory, const World& world) {
    if (traffic_ && traffic_ != world.traffic)
        busiestDayBefore_ = std::max(busiestDayBefore_, mostUsersIn(*traffic_, 1));
    traffic_ = world.traffic;
    const auto* window = std::get_if<TimeWindow>(&memory);
    inTimeWindow_ =
        window ? std::max(mostUsersIn(world.traffic, window->days), busiestDayBefore_ * window->days) : 0;
    pending_ =
        static_cast<double>(world.traffic.usersIn(world.feedback.delayMinutes + world.feedback.batchMinutes));
}

} // namespace banditlab
