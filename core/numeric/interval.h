#pragma once

namespace banditlab {

struct Interval {
    double low = 0;
    double high = 0;

    double width() const { return high - low; }
    bool operator==(const Interval&) const = default;
};

} // namespace banditlab
