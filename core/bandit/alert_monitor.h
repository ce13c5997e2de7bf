#pragma once

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "core/bandit/variant_reading.h"

namespace banditlab {

struct Alert {
    enum class Kind {
        Drift,    ///< `count` recent outcomes convert at `value`, where `expected` was believed
        Stalled,  ///< no outcome has arrived for `count` users
        Stuck,    ///< `count` outcomes, a share `value` of all, will never arrive
        Dominant, ///< one variant had a share `value` of the last `count` users
        Rigid     ///< the most shown variant's posterior rests on `count` outcomes
    };

    Kind kind = Kind::Drift;
    std::optional<VariantId> variant;
    double count = 0;
    double value = 0;
    double expected = 0;
    UserCount since = 0;            ///< users served when it was last raised
    std::optional<UserCount> until; ///< and when it cleared

    bool operator==(const Alert&) const = default;
};

/// The kind's name in JSON output.
constexpr std::string_view keyOf(Alert::Kind kind) {
    return std::to_array<std::string_view>(
        {"drift", "stalled", "stuck", "dominant", "rigid"})[static_cast<std::size_t>(kind)];
}

/// Watches an experiment for signs of trouble. It sees only what an experimenter could.
class AlertMonitor {
public:
    /// How many users should pass between readings.
    static UserCount interval(std::size_t liveVariants);

    /// `batch` is how many users may pass between updates by design.
    void check(const Reading& reading, UserCount batch = 0);

    /// Every alert so far, the most pressing kind first: one for each kind and variant, its latest spell.
    std::vector<Alert> alerts() const;
    std::size_t bytes() const;

private:
    std::vector<Alert> findDrift(const Reading& now) const;
    std::optional<Alert> findDominance(const Reading& now) const;
    std::optional<Alert> findStall(const Reading& now, UserCount batch);
    void remember(const Reading& now);

    std::map<std::int64_t, Reading> past_; ///< by number: about two for each doubling of age
    std::int64_t checks_ = 0;
    UserCount lastArrival_ = 0;
    std::map<std::pair<Alert::Kind, std::optional<VariantId>>, Alert> alerts_;
};

} // namespace banditlab
