#include "core/sim/held_outcomes.h"

#include "core/sim/calendar.h"

namespace banditlab {

void HeldOutcomes::follow(const Settings& settings) {
    if (traffic_ && traffic_ != settings.traffic)
        busiestDayBefore_ = std::max(busiestDayBefore_, mostUsersIn(*traffic_, 1));
    traffic_ = settings.traffic;
    const auto* window = std::get_if<TimeWindow>(&settings.memory);
    inTimeWindow_ =
        window ? std::max(mostUsersIn(settings.traffic, window->days), busiestDayBefore_ * window->days) : 0;
    pending_ = static_cast<double>(
        settings.traffic.usersIn(settings.feedback.delayMinutes + settings.feedback.batchMinutes));
}

} // namespace banditlab
