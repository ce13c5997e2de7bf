#pragma once

#include <memory>
#include <vector>

#include "core/bandit/variant_reading.h"
#include "core/posterior/ranking.h"

namespace banditlab {

class Agent;

/// A run at one moment. The vectors follow the order of reading.variants.
struct Sample {
    Reading reading;
    Standings standings;
    UserCount conversions = 0;

    // Only a simulation has these.
    std::vector<double> trueRates;
    double regret = 0;
    double evenSplitRegret = 0;

    /// What the agent knows of its first run.
    static Sample of(const Agent& agent, UserCount users);

    UserCount users() const { return reading.users; }
    bool operator==(const Sample&) const = default;
};

/// Evenly spaced samples from a run's start on. The spacing grows with the run, so their number is bounded.
/// Copies share the samples.
class Trace {
public:
    void add(Sample sample);

    /// The number of users at which the next sample is due.
    UserCount next() const { return std::ssize(samples_) * spacing_; }
    /// 1, 5, 10, 50, 100...: it divides every round number of users that is at least as large.
    UserCount spacing() const { return spacing_; }
    std::size_t size() const { return samples_.size(); }
    const Sample& operator[](std::size_t index) const { return *samples_[index]; }
    /// This copy's share of the memory in use.
    std::size_t bytes() const;

private:
    std::vector<std::shared_ptr<const Sample>> samples_;
    UserCount spacing_ = 1;
    UserCount nextFactor_ = 5;
};

} // namespace banditlab
