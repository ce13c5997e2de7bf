#include "core/numeric/log_gamma.h"

#include <cmath>
#include <numbers>

#include <boost/math/special_functions/gamma.hpp>

namespace banditlab {

double logGamma(double x) {
    using namespace boost::math::policies;
    return boost::math::lgamma(x, policy<promote_double<false>>());
}

double stirlingRemainder(double x) {
    constexpr double seriesFrom = 16; // from here on, five terms of Stirling's series give every digit
    if (x < seriesFrom)
        return logGamma(x) - ((x - 0.5) * std::log(x) - x + 0.5 * std::log(2 * std::numbers::pi));
    const double s = 1 / (x * x);
    return (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188)))) / x;
}

} // namespace banditlab
