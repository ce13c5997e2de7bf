#pragma once

#include <map>
#include <string>
#include <variant>
#include <vector>

// How each user's variant is chosen.
namespace banditlab {

/// The highest of one draw from each posterior.
struct Thompson {
    bool operator==(const Thompson&) const = default;
};

/// Thompson's choice half of the time; otherwise Thompson's choice given that it is another variant.
struct TopTwo {
    bool operator==(const TopTwo&) const = default;
};

/// The variants in turn.
struct FixedSplit {
    std::map<std::string, double, std::less<>> weights; ///< by name; none for an even split

    /// A variant that is not listed gets the average weight.
    std::vector<double> weightsOf(const std::vector<std::string_view>& names) const;
    bool operator==(const FixedSplit&) const = default;
};

/// A random variant with probability epsilon, else the highest posterior mean.
struct EpsilonGreedy {
    double epsilon = 0.1;

    bool operator==(const EpsilonGreedy&) const = default;
};

/// An untried variant, else the highest observed rate plus a bonus for doubt.
struct Ucb1 {
    bool operator==(const Ucb1&) const = default;
};

struct Policy {
    using Rule = std::variant<Thompson, TopTwo, FixedSplit, EpsilonGreedy, Ucb1>;

    Rule rule;
    double minShare = 0; ///< from 0 to 1: the traffic that every variant gets whatever the rule says

    bool operator==(const Policy&) const = default;
};

} // namespace banditlab
