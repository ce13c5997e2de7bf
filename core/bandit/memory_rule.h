#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>
#include <variant>

// How old evidence is forgotten. No rule touches the prior.
namespace banditlab {

/// Whose outcomes make a variant's evidence older: everyone's, or only its own.
enum class Clock { Experiment, Variant };

struct RememberAll {
    bool operator==(const RememberAll&) const = default;
};

struct Decay {
    double rate = 1; ///< above 0, at most 1: what evidence is multiplied by before each outcome
    Clock clock = Clock::Experiment;

    static double rateFor(double halfLife) { return std::exp2(-1 / halfLife); }
    /// In outcomes.
    double halfLife() const { return std::numbers::ln2 / std::abs(std::log(rate)); }
    /// The evidence, in outcomes, at which forgetting and learning balance.
    double effectiveSize() const { return 1 / (1 - rate); }
    bool operator==(const Decay&) const = default;
};

struct Window {
    std::int64_t size = 1; ///< outcomes
    Clock clock = Clock::Experiment;

    bool operator==(const Window&) const = default;
};

struct TimeWindow {
    double days = 1;

    bool operator==(const TimeWindow&) const = default;
};

using MemoryRule = std::variant<RememberAll, Decay, Window, TimeWindow>;

} // namespace banditlab
