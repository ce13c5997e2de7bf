#pragma once

#include <cmath>

#include "core/numeric/logistic.h"

namespace banditlab {

/// How values are laid along an axis. Each spreads its values over the whole line.
enum class Scale {
    Logit, ///< for values from 0 to 1
    Log,   ///< for positive values
    Linear
};

inline double positionOf(double value, Scale scale) {
    if (scale == Scale::Logit) return std::log(value / (1 - value));
    return scale == Scale::Log ? std::log(value) : value;
}

inline double valueAt(double position, Scale scale) {
    if (scale == Scale::Logit) return logistic(position);
    return scale == Scale::Log ? std::exp(position) : position;
}

/// How fast the value grows with its position.
inline double slopeAt(double value, Scale scale) {
    if (scale == Scale::Logit) return value * (1 - value);
    return scale == Scale::Log ? value : 1;
}

} // namespace banditlab
