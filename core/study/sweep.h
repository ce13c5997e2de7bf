#pragma once

#include <array>
#include <string_view>

#include "core/study/study.h"

namespace banditlab {

enum class SweptSetting { HalfLife, Window, Batch, PriorStrength };

inline constexpr auto sweptSettingKeys =
    std::to_array<std::string_view>({"half-life", "window", "batch", "prior-strength"});

/// One scenario under a range of values of one setting, on the same users.
struct Sweep {
    SweptSetting setting = SweptSetting::HalfLife;
    /// Ascending: outcomes, users between updates, or visitors. Infinity is no forgetting.
    std::vector<double> values;
    std::vector<RunningMean> regret; ///< for each value

    std::size_t best() const;
    /// The change that gives the scenario the best value.
    Change bestChange(const Scenario& scenario) const;
};

/// The options' `afterBlock` is replaced by `soFar`, if that is given.
Sweep runSweep(const Scenario& scenario, SweptSetting setting, StudyOptions options,
               const std::function<void(const Sweep&)>& soFar = {});

} // namespace banditlab
