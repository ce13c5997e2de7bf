#pragma once

#include <algorithm>
#include <cmath>

namespace banditlab {

struct Interval {
    double low = 0;
    double high = 0;

    /// It holds nothing until it is made to cover something.
    static Interval empty() { return {HUGE_VAL, -HUGE_VAL}; }
    void cover(double value) {
        low = std::min(low, value);
        high = std::max(high, value);
    }

    double width() const { return high - low; }
    bool operator==(const Interval&) const = default;
};

} // namespace banditlab
