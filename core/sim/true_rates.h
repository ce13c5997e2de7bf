#pragma once

#include <span>
#include <vector>

#include "core/bandit/agent.h"
#include "core/sim/calendar.h"

namespace banditlab {

/// The rates that the simulated world knows and the bandit does not: steps, ramps and cycles.
class TrueRates {
public:
    /// Variants are added in the order of their ids.
    void add(double rate);
    /// Starts a straight ramp from where the rate is at `user`, cycles aside.
    void rampTo(VariantId variant, double rate, UserCount user, UserCount over);
    /// As rampTo, by a difference from where the rate is heading.
    void shift(VariantId variant, double by, UserCount user, UserCount over);
    /// A cycle for a variant that has not joined the agent yet is left out.
    void setCycles(const Cycles& cycles, const Agent& agent);

    /// Works out the live variants' rates for this user.
    void update(UserCount user, std::span<const VariantId> live, const Calendar& calendar);
    /// Whether this user's rates can differ from the last one's with no event in between.
    bool movingAt(UserCount user) const { return user <= settlesAt_ || !waves_.empty(); }

    const std::vector<double>& rates() const { return rates_; } ///< by id
    /// What the rate would be with no cycles.
    double steadyRate(VariantId variant, UserCount user) const { return ramps_[variant].at(user); }
    double best() const { return best_; }

private:
    struct Ramp {
        double from = 0;
        double to = 0;
        UserCount start = 0;
        UserCount length = 0;

        double at(UserCount user) const;
    };
    struct Wave {
        std::optional<VariantId> variant;
        double amplitude = 0;
        double periodDays = 0;
    };

    std::vector<Ramp> ramps_;
    std::vector<Wave> waves_;
    UserCount settlesAt_ = 0;
    std::vector<double> rates_;
    double best_ = 0;
};

} // namespace banditlab
