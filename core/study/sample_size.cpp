#include "core/study/sample_size.h"

#include <boost/math/distributions/chi_squared.hpp>
#include <boost/math/distributions/non_central_chi_squared.hpp>

namespace banditlab {

double classicalSampleSize(double base, double better, std::size_t variants, double power) {
    const auto count = static_cast<double>(variants);
    const double critical = quantile(boost::math::chi_squared(count - 1), 0.95);
    const double distance =
        boost::math::non_central_chi_squared::find_non_centrality(count - 1, critical, 1 - power);
    const double pooled = base + (better - base) / count;
    return std::ceil(distance * pooled * (1 - pooled) * count / ((count - 1) * std::pow(better - base, 2)));
}

} // namespace banditlab
