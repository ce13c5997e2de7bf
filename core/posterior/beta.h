#pragma once

#include <string>

namespace banditlab {

/// Conversions among visitors. Either may be fractional, after decay or attribution.
struct Counts {
    double conversions = 0;
    double visitors = 0;

    double failures() const { return visitors - conversions; }
    double rate() const { return conversions / visitors; }
    Counts operator+(Counts other) const {
        return {conversions + other.conversions, visitors + other.visitors};
    }
    Counts operator-(Counts other) const {
        return {conversions - other.conversions, visitors - other.visitors};
    }
    bool operator==(const Counts&) const = default;
};

struct NamedCounts {
    std::string name;
    Counts counts;

    bool operator==(const NamedCounts&) const = default;
};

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

enum class Goal { Highest, Lowest };

inline constexpr Beta uniformPrior{1, 1};
inline constexpr Beta jeffreysPrior{0.5, 0.5};
inline constexpr double defaultPriorStrength = 15;

/// A prior with the given mean that weighs as much as `strength` visitors.
constexpr Beta weakPrior(double rate, double strength = defaultPriorStrength) {
    return {rate * strength, (1 - rate) * strength};
}

/// These throw InputError, naming `place`.
void validate(Beta prior, const std::string& place);
void validate(Counts counts, const std::string& place);

} // namespace banditlab
