#pragma once

#include <optional>
#include <vector>

#include "core/sim/scenario.h"

namespace banditlab {

/// One side of a comparison: a branch of the project, with some of its settings replaced for the whole run.
struct Contender {
    std::optional<std::size_t> branch; ///< else the comparison's base
    std::vector<Change> changes;       ///< each a Set

    bool operator==(const Contender&) const = default;
};

struct Comparison {
    static constexpr std::size_t mostContenders = 12;

    std::size_t base = 0; ///< a branch
    /// The first is the yardstick.
    std::vector<Contender> contenders{{{}, {Set<Policy>{{FixedSplit()}}}}, {{}, {Set<Policy>{{Thompson()}}}}};
    std::int64_t runs = 2'000;

    /// Keeps the numbers of the other branches right.
    void forgetBranch(std::size_t branch);
    bool operator==(const Comparison&) const = default;
};

/// Validated. Throws InputError.
Scenario withSettings(Scenario scenario, const std::vector<Change>& changes);

} // namespace banditlab
