#include "core/sim/calendar.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace banditlab {
namespace {

double usersPerWeight(const Traffic& traffic) {
    return 7 * traffic.usersPerDay() / std::reduce(traffic.weekdays.begin(), traffic.weekdays.end());
}

} // namespace

Calendar::Period::Period(const Traffic& traffic, double user, double day) : firstUser(user), firstDay(day) {
    for (std::size_t i = 0; i < 7; ++i)
        weekSoFar[i + 1] = weekSoFar[i] + traffic.weekdays[i] * usersPerWeight(traffic);
    offset = usersBy(day) - user;
}

double Calendar::Period::usersBy(double day) const {
    const auto whole = static_cast<std::int64_t>(day);
    const std::int64_t weeks = whole / 7;
    const std::size_t weekday = whole % 7;
    return static_cast<double>(weeks) * weekSoFar.back() + weekSoFar[weekday] +
           (day - static_cast<double>(whole)) * (weekSoFar[weekday + 1] - weekSoFar[weekday]);
}

double Calendar::Period::dayBy(double users) const {
    const auto weeks = static_cast<double>(static_cast<std::int64_t>(users / weekSoFar.back()));
    const double rest = std::clamp(users - weeks * weekSoFar.back(), 0.0, weekSoFar.back() * (1 - 1e-15));
    std::size_t weekday = 0;
    while (weekSoFar[weekday + 1] <= rest) ++weekday;
    return 7 * weeks + static_cast<double>(weekday) +
           (rest - weekSoFar[weekday]) / (weekSoFar[weekday + 1] - weekSoFar[weekday]);
}

Calendar::Calendar(const Scenario& scenario) : periods_{{scenario.world.traffic, 0, 0}} {
    for (const Event& event : scenario.events) {
        const auto user = static_cast<double>(event.at);
        if (const auto* set = std::get_if<Set<Traffic>>(&event.change))
            periods_.emplace_back(set->value, user, dayAt(user));
    }
}

double Calendar::dayAt(double user) const {
    // A user on a boundary belongs to the earlier period, so that a change never moves the past.
    const Period& period = *std::prev(
        std::ranges::lower_bound(periods_.begin() + 1, periods_.end(), user, {}, &Period::firstUser));
    return period.dayBy(user + period.offset);
}

double Calendar::userAt(double day) const {
    if (day <= 0) return 0;
    const Period& period =
        *std::prev(std::ranges::lower_bound(periods_.begin() + 1, periods_.end(), day, {}, &Period::firstDay));
    return period.usersBy(day) - period.offset;
}

UserCount Calendar::firstUserWithin(double days, UserCount user) const {
    return std::llrint(userAt(dayAt(static_cast<double>(user)) - days));
}

double mostUsersIn(const Traffic& traffic, double days) {
    return std::min(days * std::ranges::max(traffic.weekdays) * usersPerWeight(traffic),
                    std::ceil(days / 7) * 7 * traffic.usersPerDay());
}

} // namespace banditlab
