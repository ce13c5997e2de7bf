#pragma once

#include <cmath>

#include "core/posterior/beta.h"

namespace banditlab {

/// A Beta distribution seen over x = log(rate / (1 - rate)). There it is smooth, log-concave and has one
/// peak for every shape, and rates within 1e-300 of 0 or 1 stay apart.
class LogitDensity {
public:
    /// Mass further out than this drop in the log density is under 1e-13.
    static constexpr double negligibleDrop = 30;

    explicit LogitDensity(Beta shape);

    Beta shape() const { return shape_; }
    double logAt(double x) const { return logPeak_ - drop(x); }
    /// Whether the mass below x is negligible, given logAt(x).
    bool endsAbove(double x, double logDensity) const {
        return x < mode_ && logDensity < logPeak_ - negligibleDrop;
    }
    /// A logit above which the mass is negligible.
    double upperEnd() const;

private:
    double drop(double x) const;

    Beta shape_;
    double mode_;
    double logPeak_;
};

/// The ordinary density, for 0 < rate < 1.
double densityAt(const LogitDensity& density, double rate);

/// The logarithm of the Beta function.
double logBetaFunction(Beta shape);

} // namespace banditlab
