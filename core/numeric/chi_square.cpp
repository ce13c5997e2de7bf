#include "core/numeric/chi_square.h"

#include <algorithm>

#include <boost/math/special_functions/gamma.hpp>

namespace banditlab {

double chiSquarePValue(double statistic, double freedom) {
    // Boost overflows on the way to 1 when a tiny statistic meets thousands of degrees of freedom.
    if (freedom < 1 || statistic <= 1e-6 * std::max(0.0, freedom - 20)) return 1;
    return boost::math::gamma_q(freedom / 2, statistic / 2);
}

} // namespace banditlab
