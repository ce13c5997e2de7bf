#pragma once

#include <cstdint>

#include <boost/math/tools/toms748_solve.hpp>

namespace banditlab {

/// Where a rising function reaches `level`, to 1e-11 of the bracket's width. Rounding may put the level just
/// outside the bracket; the nearer end is then the answer.
template <class Rising>
double solveRising(Rising rising, double level, double low, double high) {
    const auto excess = [&](double x) { return rising(x) - level; };
    const double atLow = excess(low);
    if (atLow >= 0 || !(low < high)) return low;
    const double atHigh = excess(high);
    if (atHigh <= 0) return high;
    const auto narrow = [tolerance = 1e-11 * (high - low)](double a, double b) { return b - a <= tolerance; };
    std::uintmax_t steps = 100;
    const auto [a, b] = boost::math::tools::toms748_solve(excess, low, high, atLow, atHigh, narrow, steps);
    return (a + b) / 2;
}

} // namespace banditlab
