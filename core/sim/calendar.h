#pragma once

#include <array>
#include <vector>

#include "core/sim/scenario.h"

namespace banditlab {

/// When each user of a scenario arrives, in days from the start. Within a day they arrive evenly.
class Calendar {
public:
    explicit Calendar(const Scenario& scenario);

    double dayAt(double user) const;
    /// How many users have arrived by then.
    double userAt(double day) const;
    /// The earliest user who arrived in the `days` before `user`, to the nearest user.
    UserCount firstUserWithin(double days, UserCount user) const;

private:
    /// A stretch with the same Traffic.
    struct Period {
        Period(const Traffic& traffic, double user, double day);
        /// Users since day 0, had this traffic always held.
        double usersBy(double day) const;
        double dayBy(double users) const;

        double firstUser;
        double firstDay;
        std::array<double, 8> weekSoFar{}; ///< users before each weekday, and in the whole week
        double offset;                     ///< usersBy(firstDay) - firstUser
    };

    std::vector<Period> periods_;
};

/// A bound on the users who can arrive in so many days.
double mostUsersIn(const Traffic& traffic, double days);

} // namespace banditlab
