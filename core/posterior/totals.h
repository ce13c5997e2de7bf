#pragma once

#include <numeric>
#include <span>
#include <string>

namespace banditlab {

/// The sufficient statistics of any metric over some users. They add up. For a yes or no, the last three are
/// equal.
struct Totals {
    double users = 0;
    double nonzero = 0; ///< users whose value is not 0
    double sum = 0;
    double sumSquares = 0;

    static Totals ofRate(double conversions, double visitors) {
        return {.users = visitors, .nonzero = conversions, .sum = conversions, .sumSquares = conversions};
    }
    static Totals ofOneUser(double value) {
        return {.users = 1, .nonzero = value == 0 ? 0.0 : 1.0, .sum = value, .sumSquares = value * value};
    }

    double mean() const { return sum / users; }
    /// Between users. It is arranged so that a rate near 1 keeps its digits.
    double variance() const {
        return sumSquares > 0 ? sumSquares / users * ((users - sum * (sum / sumSquares)) / users) : 0;
    }

    Totals operator+(const Totals& other) const {
        return {users + other.users, nonzero + other.nonzero, sum + other.sum, sumSquares + other.sumSquares};
    }
    Totals& operator+=(const Totals& other) { return *this = *this + other; }
    /// The same values, as this many times the evidence.
    Totals weighted(double weight) const {
        return {weight * users, weight * nonzero, weight * sum, weight * sumSquares};
    }
    auto operator<=>(const Totals&) const = default;
};

inline Totals sumOf(std::span<const Totals> parts) {
    return std::accumulate(parts.begin(), parts.end(), Totals());
}

struct NamedTotals {
    std::string name;
    Totals totals;

    bool operator==(const NamedTotals&) const = default;
};

} // namespace banditlab
