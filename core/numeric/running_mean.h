#pragma once

#include <cmath>
#include <cstdint>

namespace banditlab {

/// Half of a 95% interval, in standard errors.
inline constexpr double z95 = 1.96;

/// A mean and its standard error, one value at a time (Welford's method).
class RunningMean {
public:
    void add(double value) {
        const double gap = value - mean_;
        mean_ += gap / static_cast<double>(++count_);
        squares_ += gap * (value - mean_);
    }

    std::int64_t count() const { return count_; }
    double mean() const { return mean_; }
    /// The spread between values. Like the standard error, it is NaN for fewer than two.
    double deviation() const { return std::sqrt(squares_ / static_cast<double>(count_ - 1)); }
    double standardError() const { return deviation() / std::sqrt(static_cast<double>(count_)); }
    bool operator==(const RunningMean&) const = default;

private:
    std::int64_t count_ = 0;
    double mean_ = 0;
    double squares_ = 0;
};

} // namespace banditlab
