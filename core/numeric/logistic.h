#pragma once

#include <cmath>

namespace banditlab {

inline double logistic(double logit) {
    return 1 / (1 + std::exp(-logit));
}

/// log(1 + e^x), without overflow.
inline double softplus(double x) {
    return std::fmax(x, 0) + std::log1p(std::exp(-std::abs(x)));
}

} // namespace banditlab
