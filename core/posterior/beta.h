#pragma once

#include <string>

#include "core/posterior/counts.h"

namespace banditlab {

/// A belief about a conversion rate. Both shapes are at least 0.01.
struct Beta {
    double alpha = 1;
    double beta = 1;

    double weight() const { return alpha + beta; }
    double mean() const { return alpha / weight(); }
    double variance() const { return alpha * beta / (weight() * weight() * (weight() + 1)); }
    /// The belief about one minus the rate.
    Beta mirrored() const { return {beta, alpha}; }
    Beta after(Counts seen) const { return {alpha + seen.conversions, beta + seen.failures()}; }
    bool operator==(const Beta&) const = default;
};

inline constexpr Beta uniformPrior{1, 1};
inline constexpr Beta jeffreysPrior{0.5, 0.5};
inline constexpr double defaultPriorStrength = 15;

/// A prior with the given mean that weighs as much as `strength` visitors.
constexpr Beta weakPrior(double rate, double strength = defaultPriorStrength) {
    return {rate * strength, (1 - rate) * strength};
}

/// Throws InputError, naming `place`.
void validate(Beta prior, const std::string& place);

} // namespace banditlab
