#include "core/posterior/logit_density.h"

#include <algorithm>
#include <numbers>

#include <boost/math/special_functions/gamma.hpp>

#include "core/numeric/logistic.h"

namespace banditlab {
namespace {

constexpr double twoPi = 2 * std::numbers::pi;

double logGamma(double x) {
    using namespace boost::math::policies;
    return boost::math::lgamma(x, policy<promote_double<false>>());
}

// log Gamma(x) less Stirling's formula. Working with this small remainder avoids subtracting
// log Gammas of 1e11, which would leave five digits.
double stirlingRemainder(double x) {
    if (x < 16) return logGamma(x) - ((x - 0.5) * std::log(x) - x + 0.5 * std::log(twoPi));
    const double s = 1 / (x * x);
    return (1.0 / 12 - s * (1.0 / 360 - s * (1.0 / 1260 - s * (1.0 / 1680 - s / 1188)))) / x;
}

} // namespace

LogitDensity::LogitDensity(Beta shape)
    : shape_(shape),
      mode_(std::log(shape.alpha / shape.beta)),
      logPeak_(0.5 * std::log(shape.alpha * shape.beta / (twoPi * shape.weight())) +
               stirlingRemainder(shape.weight()) - stirlingRemainder(shape.alpha) -
               stirlingRemainder(shape.beta)) {}

double LogitDensity::drop(double x) const {
    // Measured from the smaller shape's side, where the two terms cancel least.
    const double smaller = std::min(shape_.alpha, shape_.beta);
    const double share = smaller / shape_.weight();
    const double offset = shape_.alpha <= shape_.beta ? x - mode_ : mode_ - x;
    const double bend = offset < 500 ? std::log1p(share * std::expm1(offset)) : offset + std::log(share);
    return shape_.weight() * bend - smaller * offset;
}

double LogitDensity::upperEnd() const {
    // The drop is convex, so every Newton step lands on the safe side of the root.
    double x = mode_ + std::sqrt(2 * negligibleDrop * (1 / shape_.alpha + 1 / shape_.beta));
    for (;;) {
        const double excess = drop(x) - negligibleDrop;
        const double rate = logistic(x);
        const double complement = x > 0 ? logistic(-x) : 1 - rate;
        x -= excess / (shape_.beta * rate - shape_.alpha * complement);
        if (!(std::abs(excess) > 4)) return x;
    }
}

double densityAt(const LogitDensity& density, double rate) {
    return std::exp(density.logAt(std::log(rate / (1 - rate)))) / (rate * (1 - rate));
}

double logBetaFunction(Beta shape) {
    return logGamma(shape.alpha) + logGamma(shape.beta) - logGamma(shape.weight());
}

} // namespace banditlab
