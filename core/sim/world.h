#pragma once

#include <array>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

#include "core/bandit/outcome.h"

namespace banditlab {

struct Traffic {
    double usersPerHour = 6'000; ///< on average over a week
    /// Relative traffic from Monday to Sunday. A run starts on a Monday at midnight.
    std::array<double, 7> weekdays{1, 1, 1, 1, 1, 1, 1};

    double usersPerDay() const { return 24 * usersPerHour; }
    /// At the average pace, to the nearest user.
    UserCount usersIn(double minutes) const { return std::llround(minutes * usersPerHour / 60); }
    bool operator==(const Traffic&) const = default;
};

struct Feedback {
    enum class Delay { Fixed, Exponential };

    double delayMinutes = 0; ///< the mean, if exponential
    Delay delay = Delay::Fixed;
    double batchMinutes = 0;
    double lostShare = 0; ///< from 0 to 1: outcomes that never arrive
    bool pendingAsFailures = false;

    bool operator==(const Feedback&) const = default;
};

/// A sine wave added to true rates.
struct Cycle {
    std::optional<std::string> name; ///< none for all variants
    double amplitude = 0;            ///< a difference of rates; if negative, the wave starts downwards
    double periodDays = 7;

    bool operator==(const Cycle&) const = default;
};

using Cycles = std::vector<Cycle>;

/// What nature does, and the agent cannot see.
struct World {
    std::vector<double> rates; ///< true, from 0 to 1: one for each variant that the experiment starts with
    Traffic traffic;
    Feedback feedback;
    Cycles cycles;

    bool operator==(const World&) const = default;
};

} // namespace banditlab
